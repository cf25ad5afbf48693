// The exact pass over a system without cycles. It also takes the two kinds of cycle that need no factoring: a
// class of a few states, as the deuce of a tennis game is, and the auxiliary states of one long row.
#pragma once

#include <knightwalk/engine/solve/small_class.hpp>
#include <knightwalk/engine/solve/substitution.hpp>

namespace knightwalk::detail {

/// Whether exact_substitution can solve for the states `inside`.
constexpr bool can_substitute_exactly(const classified_chain& chain, const state_set& inside, flow way) {
    const u32 *const class_of = chain.classes.class_of.data(), *const size_of = chain.classes.size_of.data();
    bool can = true;
    for (const u32 *first = chain.classes.states.data(), *const end = chain.classes.states.end();
         can && first != end; first += size_of[class_of[*first]])
        can = size_of[class_of[*first]] == 1 || inside[*first] == 0 ||
              small_class::takes(chain.totals, first, size_of[class_of[*first]]) ||
              (way == flow::out && chain.are_auxiliary(first, size_of[class_of[*first]]));
    return can;
}

/// Every unknown exactly, with no gcd of long numbers but those of long rows. All are over one denominator,
/// which gains a factor whenever a division would not be exact. An unknown takes on the later factors only
/// when it is next read.
class exact_substitution {
public:
    constexpr exact_substitution(const acyclic_system& system, job& work) : work_(work) {
        const double states = real(system.inside.size());
        work.spend(solve_cost::graph_search(states, real(system.inputs().columns.size())));
        work.plan({solve_cost::exact_terms(states, 1)});
        unknowns_ = buffer<unknown>(system.inside.size());
        const u32 *const class_of = system.chain.classes.class_of.data(), *const size_of =
                                                                              system.chain.classes.size_of
                                                                                  .data();
        system.in_order(
            [&](u32 state) { size_of[class_of[state]] == 1 ? solve(system, state) : gather(system, state); });
    }

    /// Not in lowest terms. Each unknown can be taken once.
    constexpr ratio take(u32 state) {
        count(up_to_date(state));
        return {std::move(unknowns_[state].numerator), denominator_};
    }

private:
    struct unknown {
        bigint numerator;
        /// How many of the factors its denominator has.
        u32 version = 0;
        bool is_found = false;
    };

    /// Dividing and storing a result counts as a few terms, and so does each limb of a gcd.
    static constexpr size_t terms_per_result = 2, terms_per_limb_of_gcd = 8;

    /// Puts the state's right side and the terms of the unknowns that have been found in sum_, and returns
    /// the diagonal. The others are still 0.
    constexpr u64 add_up(const acyclic_system& system, u32 state) {
        // It is built in a buffer that is long enough already, and then copied at its own length.
        sum_.assign(0);
        if (const u64 weight = system.weights[state]; weight != 0)
            system.factors.empty()
                ? sum_.add_product(denominator_, weight)
                : sum_.add_product(denominator_ * system.factors[system.chain.owner_of(state)], weight);
        const u64 diagonal = system.read_equation(state, [&](u32 other, u64 weight) {
            sum_.add_product(up_to_date(other), weight), ++pending_terms_;
        });
        return count(sum_), diagonal;
    }

    constexpr void solve(const acyclic_system& system, u32 state) {
        const u64 diagonal = add_up(system, state), rest = diagonal == 1 ? 0 : sum_.divide_by(diagonal),
                  shared = rest == 0 ? 0 : gcd(diagonal, rest);
        if (rest != 0)
            sum_.multiply_by(diagonal / shared, rest / shared), gain_factor(diagonal / shared);
        set(unknowns_[state], sum_);
    }

    /// Solves a class once its last state has come.
    constexpr void gather(const acyclic_system& system, u32 state) {
        members_.push_back(state);
        const size_t size = members_.size();
        if (size < system.chain.classes.size_of[system.chain.classes.class_of[state]])
            return;
        if (small_class::takes(system.chain.totals, members_.data(), size))
            solve_small_class(system, size);
        else
            solve_long_row(system);
        members_.clear();
    }

    constexpr void solve_small_class(const acyclic_system& system, size_t size) {
        const small_class inverse(system.inputs(), system.chain.totals, members_.data(), size);
        buffer<bigint> products(size);
        for (size_t column = 0; column < size; ++column) {
            add_up(system, members_[column]);
            for (size_t row = 0; row < size; ++row)
                products[row].add_product(sum_, inverse.adjugate[row][column]);
        }
        u64 shared = inverse.determinant;
        for (const bigint& product : products)
            shared = gcd(shared, bigint(product).divide_by(shared));
        gain_factor(inverse.determinant / shared);
        for (size_t row = 0; row < size; ++row)
            products[row].divide_by(shared), pending_terms_ += size, count(products[row]),
                set(unknowns_[members_[row]], products[row]);
    }

    /// Only the first auxiliary state is read by others, and only it is found. Each leads to the next and
    /// back to the first. So as their equations are put in, (divisor - slope) * the first = constant +
    /// onwards * the next.
    constexpr void solve_long_row(const acyclic_system& system) {
        u32 first = all_states;
        for (const u32 member : members_)
            first = smaller(first, member);
        bigint constant, slope, divisor = 1, onwards = 1;
        for (u32 state = first; state - first < members_.size(); ++state) {
            u64 to_next = 0, to_first = 0;
            const u64 diagonal = add_up(system, state);
            system.read_equation(state, [&](u32 other, u64 weight) {
                to_next += other == state + 1 ? weight : 0, to_first += other == first ? weight : 0;
            });
            constant.multiply_by(diagonal) += sum_ * onwards;
            slope.multiply_by(diagonal).add_product(onwards, to_first);
            divisor.multiply_by(diagonal), onwards.multiply_by(to_next);
            pending_terms_ += 4 + onwards.size(), count(constant);
        }
        divisor -= slope;
        const bigint shared = gcd(divisor, constant % divisor), factor = divisor / shared;
        if (factor != 1) {
            long_factors_.push_back(factor);
            factors_.push_back(0), factors_.push_back(long_factors_.size() - 1), version_ += 2;
            denominator_ = denominator_ * factor;
        }
        pending_terms_ += terms_per_limb_of_gcd * divisor.size(), count(constant);
        set(unknowns_[first], constant / shared);
    }

    constexpr void set(unknown& found, const bigint& numerator) const {
        found.numerator = numerator, found.version = version_, found.is_found = true;
    }

    constexpr void gain_factor(u64 factor) {
        factor == 1 ? void()
                    : (factors_.push_back(factor), ++version_, void(denominator_.multiply_by(factor)));
    }

    constexpr const bigint& up_to_date(u32 state) {
        unknown& found = unknowns_[state];
        while (found.version != version_ && found.is_found)
            take_next_factors(found);
        return found.numerator;
    }

    /// One long factor, or as many as fit a word.
    constexpr void take_next_factors(unknown& found) {
        const u64* const factor = factors_.data();
        u64 product = factor[found.version++];
        while (product != 0 && found.version != version_ && factor[found.version] != 0 &&
               high_half(u128{product} * factor[found.version]) == 0)
            product *= factor[found.version++];
        product != 0 ? void((found.numerator.multiply_by(product), ++pending_terms_))
                     : take_long_factor(found, long_factors_[static_cast<size_t>(factor[found.version++])]);
    }

    constexpr void take_long_factor(unknown& found, const bigint& factor) {
        found.numerator = found.numerator * factor, pending_terms_ += factor.size();
    }

    /// The lengths are not known beforehand, so the limits are checked on the way.
    constexpr void count(const bigint& result) {
        work_.spend(solve_cost::exact_terms(static_cast<double>(pending_terms_ + terms_per_result),
                                            static_cast<double>(result.size()))),
            pending_terms_ = 0;
    }

    job& work_;
    buffer<unknown> unknowns_;
    /// A 0 stands for a long factor, and the next word is its index.
    buffer<u64> factors_;
    buffer<bigint> long_factors_;
    /// The size of factors_, and their product.
    u32 version_ = 0;
    bigint denominator_ = 1;
    bigint sum_;
    /// The states so far of the class at hand.
    buffer<u32> members_;
    /// The terms of the result at hand.
    size_t pending_terms_ = 0;
};

} // namespace knightwalk::detail
