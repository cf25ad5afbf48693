// Means and totals of values that may have either sign. The engines only add, so the gains and the losses are
// answered apart, and subtracted here.
#pragma once

#include <knightwalk/answer/endless_totals.hpp>
#include <knightwalk/answer/moves_cursor.hpp>
#include <knightwalk/answer/valued_chain.hpp>

namespace knightwalk::detail {

/// To round the difference, both parts are rounded to more bits, which gives bounds on it. If those leave it
/// in doubt, as they do where the parts cancel, the bits are raised, and then the exact parts decide.
template <form Form, bool IsWholeWalk>
class signed_cursor {
public:
    constexpr signed_cursor(const problem& posed, job& work)
        : posed_(posed), work_(work), exact_chain_(posed.graph), inexact_chain_(posed.graph) {
        for (const bigint& value : posed.graph.labels.values)
            has_losses_ = has_losses_ || value.is_negative();
        if constexpr (Form == form::nearest) {
            if (!work.is_compile_time())
                open_rounded(posed.numbers.target.needed().bits);
        } else if constexpr (Form == form::residue) {
            open_residues();
        }
    }

    constexpr answer<Form> at(i64 moves, u32 state) {
        posed_.range.moves.first = moves;
        work_.wording().cause = nullptr;
        if constexpr (Form != form::exact)
            if (maybe<answer<Form>> found = from_inexact_parts(moves, state))
                return std::move(*found);
        const auto [gain, loss] = exact_parts(moves, state);
        if (gain.is_infinite || loss.is_infinite)
            return endless(gain.is_infinite, loss.is_infinite, state);

        const backend& math = posed_.numbers.math();
        ratio value = exact_algebra{work_, math}.subtract(gain.value, loss.value);
        value.denominator = math.multiply(value.denominator, exact_chain_.denominator());
        if (!loss.value.numerator.is_zero() || exact_chain_.denominator() != 1) {
            work_.spend(math.gcd_cost(real(value.denominator.size())));
            value = lowest_terms(value, math);
        }
        if constexpr (Form == form::residue) {
            return {residue_of(modular(posed_.numbers.modulus), value)};
        } else {
            const bool is_negative = value.numerator.is_negative();
            if (is_negative)
                value.numerator = -value.numerator;
            if constexpr (Form == form::exact)
                return {std::move(value), false, is_negative};
            else
                return {round_exact(value, posed_.numbers.target), false, is_negative};
        }
    }

private:
    /// The parts of a difference that is in doubt get this many times the bits.
    static constexpr i64 widening = 4;

    /// With more moves than this for each state, looking for a constant answer costs little beside the exact
    /// parts.
    static constexpr i64 moves_per_state_to_seek_constants = 8;

    template <form Own>
    struct parts {
        using part = std::conditional_t<IsWholeWalk, solve_cursor<Own>, moves_cursor<Own>>;

        owner<part> gains;
        /// None if no value is negative.
        owner<part> losses;

        constexpr std::pair<answer<Own>, answer<Own>> at(i64 moves, u32 state) {
            if (!losses)
                return {gains->at(moves, state), {}};
            return {gains->at(moves, state), losses->at(moves, state)};
        }
    };

    template <form Own>
    constexpr void open(parts<Own>& opened, problem part) {
        opened.gains.emplace(part, work_);
        part.asked.of_negative_values = true;
        if (has_losses_)
            opened.losses.emplace(part, work_);
    }

    /// Two parts whose difference is the answer.
    constexpr std::pair<answer<form::exact>, answer<form::exact>> exact_parts(i64 moves, u32 state) {
        const auto order = static_cast<i64>(posed_.graph.proper_size());
        if (!IsWholeWalk && has_losses_ && moves > moves_per_state_to_seek_constants * order) {
            if (constants_.empty())
                find_constants(order);
            if (const maybe<ratio>& value = constants_[posed_.range.wanted == all_states ? state : 0])
                return {{lowest_terms(*value, posed_.numbers.math())}, {}};
        }
        if (!exact_.gains) {
            problem exact = exact_problem();
            exact.numbers.is_reduced_again = has_losses_ || exact_chain_.denominator() != 1;
            open(exact_, exact);
        }
        return exact_.at(moves, state);
    }

    /// Parts that cancel for good, as on a symmetric walk, can be far too long to find. But the changes of
    /// the answer obey a recurrence of at most that `order`, so after as many zeros in a row it never changes
    /// again.
    constexpr void find_constants(i64 order) {
        problem early = exact_problem();
        early.range = {{order, 2 * order}, posed_.range.wanted, false};
        parts<form::exact> probe;
        open(probe, early);
        const exact_algebra algebra{work_, posed_.numbers.math()};
        const bool is_single = early.range.wanted != all_states;
        constants_ = buffer<maybe<ratio>>(is_single ? 1 : posed_.graph.proper_size());
        size_t left = constants_.size();
        for (i64 moves = order; moves <= 2 * order && left != 0; ++moves) {
            for (u32 index = 0; index < constants_.size(); ++index) {
                maybe<ratio>& constant = constants_[index];
                if (moves != order && !constant)
                    continue;
                const auto [gain, loss] = probe.at(moves, is_single ? early.range.wanted : index);
                const ratio value = algebra.subtract(gain.value, loss.value);
                if (moves == order)
                    constant = value;
                else if (!algebra.subtract(value, *constant).numerator.is_zero())
                    constant = nothing, --left;
            }
        }
    }

    constexpr problem exact_problem() { return about(exact_chain_.exactly(work_), posed_); }

    void open_rounded(i64 bits) {
        inexact_ = {};
        inexact_chain_.truncate((bits_ = bits) + 2);
        open(inexact_, in_bits(about(inexact_chain_.get(), posed_), bits));
    }

    /// A factor that a part's denominator shares with the modulus may cancel in the whole. The parts then
    /// have no residues, and only the exact ones will do.
    constexpr void open_residues() {
        const u64 modulus = posed_.numbers.modulus;
        const bool has_inverses = !IsWholeWalk && totals_have_inverses(posed_.graph, modulus);
        if (has_losses_ && !has_inverses)
            return;
        if (has_inverses && !work_.is_compile_time())
            inexact_chain_.reduce(modular(modulus), work_);
        else
            inexact_chain_.exactly(work_);
        if (gcd(inexact_chain_.denominator(), bigint(modulus)) == 1)
            open(inexact_, about(inexact_chain_.get(), posed_));
    }

    /// Truncated values leave a part too small by less than half a unit in its last place.
    [[nodiscard]] constexpr interval bounds_of_part(const rounded& part) const {
        interval bounds = bounds_of(part);
        if (inexact_chain_.is_approximate() && !bounds.high.is_zero())
            bounds.high += 1;
        return bounds;
    }

    constexpr maybe<answer<Form>> from_inexact_parts(i64 moves, u32 state) {
        while (inexact_.gains) {
            const auto [gain, loss] = inexact_.at(moves, state);
            if (gain.is_infinite || loss.is_infinite)
                return endless(gain.is_infinite, loss.is_infinite, state);
            if constexpr (Form == form::residue) {
                const modular ring(posed_.numbers.modulus);
                return answer<Form>{ring.multiply(ring.subtract(gain.value, loss.value),
                                                  residue_of(ring, ratio{1, inexact_chain_.denominator()}))};
            } else {
                if (maybe<answer<Form>> found = rounded_difference(gain.value, loss.value, state))
                    return found;
                if (has_losses_)
                    work_.wording().cause =
                        "the gains and the losses all but cancel, which takes many digits to see";
                const i64 wider = wider_bits();
                if (wider <= bits_)
                    break;
                open_rounded(wider);
            }
        }
        return nothing;
    }

    /// A mean that tends to 0 cancels further with every move. For a type that underflows, the last try
    /// therefore has bits down to its smallest step.
    [[nodiscard]] constexpr i64 wider_bits() const {
        const accuracy needed = posed_.numbers.target.needed();
        if (bits_ == needed.bits || IsWholeWalk || !needed.negligible)
            return widening * needed.bits;
        return needed.bits - *needed.negligible + longest_of(posed_.graph.labels.values) +
               bit_length(static_cast<u64>(posed_.range.moves.last));
    }

    [[nodiscard]] constexpr maybe<answer<Form>> rounded_difference(const rounded& gain, const rounded& loss,
                                                                   u32 state) {
        const interval above = bounds_of_part(gain), below = bounds_of_part(loss);
        if (above.high.is_zero() && below.high.is_zero())
            return answer<Form>{};
        work_.spend(answer_cost::rounding(posed_.numbers.target));
        const interval rise = subtract(above, below, bits_ + 2), fall = subtract(below, above, bits_ + 2);
        const bool is_negative = rise.low.is_zero();
        const interval& size = is_negative ? fall : rise;
        if (size.low.is_zero()) {
            const maybe<i64> negligible = posed_.numbers.target.needed().negligible;
            if (negligible && size.exponent + larger(rise.high.bits(), fall.high.bits()) <= *negligible)
                return answer<Form>{};
            return nothing;
        }
        const enclosure bounds{size, exactly(inexact_chain_.denominator())};
        const format& target = posed_.numbers.target;
        maybe<rounded> value = round_bounds(bounds, target);
        if (!value && is_near_tie(size, target)) {
            work_.wording().tie_advice = advice_on_a_tie(target);
            const double moves = real(posed_.graph.moves.columns.size());
            value = with_extra_digit(bounds, target,
                                     IsWholeWalk
                                         ? solve_cost::usual_exact_solution(real(posed_.graph.size()))
                                         : answer_cost::exact_steps(moves, real(posed_.range.moves.first)),
                                     work_);
            if constexpr (!IsWholeWalk)
                if (!value && (above.high.is_zero() || below.high.is_zero()))
                    value = by_limit(bounds, is_negative, state);
        }
        if (value)
            return answer<Form>{std::move(*value), false, is_negative};
        return nothing;
    }

    /// A total of rewards of one sign only grows, so it may creep up on a tie.
    [[nodiscard]] maybe<rounded> by_limit(const enclosure& bounds, bool is_negative, u32 state) {
        if (posed_.asked.asked != verb::total ||
            static_cast<u64>(posed_.range.moves.first) < posed_.graph.size())
            return nothing;
        problem part = exact_problem();
        part.asked.of_negative_values = is_negative;
        const maybe<approach> limit = approach_of_total(part, state, work_);
        return limit ? limit->round(bounds, posed_.numbers.target) : nothing;
    }

    constexpr answer<Form> endless(bool gains_are_infinite, bool losses_are_infinite, u32 state) {
        if constexpr (IsWholeWalk) {
            if (gains_are_infinite && losses_are_infinite) {
                if (!endless_)
                    endless_.emplace(exact_chain_.exactly(work_), posed_.numbers.math(), work_);
                return {{}, true, endless_->can_fall[state] != 0, endless_->has_no_limit(state)};
            }
        }
        return {{}, true, losses_are_infinite};
    }

    /// Its range is that of the answers that are still to be read.
    problem posed_;
    job& work_;
    valued_chain exact_chain_;
    valued_chain inexact_chain_;
    bool has_losses_ = false;
    i64 bits_ = 0;
    parts<Form> inexact_;
    parts<form::exact> exact_;
    /// For each wanted state, the answer if it is the same for every large number of moves.
    buffer<maybe<ratio>> constants_;
    owner<endless_totals> endless_;
};

} // namespace knightwalk::detail
