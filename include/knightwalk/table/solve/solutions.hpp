// The two ways to solve a system and check the solution: by bounds, and exactly.
//
// Each has a type `number` with + and *, a `list` of those, and `solution<System>`. That is a stage, which
// leaves a number for each state and their denominator.
#pragma once

#include <knightwalk/table/solve/checks.hpp>
#include <knightwalk/table/solve/lifting.hpp>

namespace knightwalk::detail {

struct by_bounds {
    struct number {
        u128 value = 0;

        constexpr number() = default;
        constexpr number(u64 word) : value(packed_floats::from(word)) {}

        static constexpr number of(u128 packed) {
            number made;
            made.value = packed;
            return made;
        }

        friend constexpr number operator+(number a, number b) {
            return of(packed_floats::add(a.value, b.value));
        }
        friend constexpr number operator*(number a, number b) {
            return of(packed_floats::multiply(a.value, b.value));
        }
    };

    template <size_t Room, size_t Limbs>
    struct list {
        u128 values[Room]{};
        u32 size = 0;

        constexpr void append(number item) { values[size++] = item.value; }
        constexpr number operator[](size_t index) const { return number::of(values[index]); }
    };

    static constexpr u128 quotient(number dividend, number divisor) {
        return packed_floats::multiply(dividend.value, packed_floats::inverse(divisor.value));
    }

    static constexpr void reduce(number& /*dividend*/, number& /*divisor*/) {}

    template <class System>
    struct solution {
        using solver = substitution<System, packed_floats>;

        static constexpr auto verdict() {
            return run_stages<factors_making<System, packed_floats>, solver, equations_of<System>,
                              equation_check<System, solution>>();
        }

        static constexpr auto values() { return leading_bits<System::graph.size>{result_of<solver>.x.items}; }
        static constexpr u128 at(u32 state) { return result_of<solver>.x.items[state]; }
        static constexpr number numerator(u32 state) { return number::of(at(state)); }
        static constexpr number denominator() { return 1; }
        static constexpr size_t longest() { return 0; }
        static constexpr u64 roundings() { return roundings_in<System>(); }
    };

    /// The work of a sum or a product.
    static constexpr i64 work_per_operation(size_t /*limbs*/) {
        constexpr i64 per_operation = 25;
        return per_operation;
    }
};

struct by_lifting {
    using number = bigint;

    template <size_t Room, size_t Limbs>
    using list = frozen_integers<Room, Limbs>;

    static constexpr ratio quotient(bigint dividend, bigint divisor) {
        return {std::move(dividend), std::move(divisor)};
    }

    static constexpr void reduce(bigint& dividend, bigint& divisor) {
        ratio reduced = lowest_terms({dividend, divisor}, schoolbook_backend);
        dividend = std::move(reduced.numerator);
        divisor = std::move(reduced.denominator);
    }

    template <class System>
    struct solution {
        static constexpr u64 prime = lifted_prime<System>();
        using solver = table_lifting<System, prime>;

        static constexpr auto verdict() {
            return run_stages<too_large_unless<prime != 0>, solution_residues<solver>, equations_of<System>,
                              equation_check<System, solution>>();
        }

        static constexpr const auto& values() { return result_of<solution_residues<solver>>; }
        static constexpr ratio at(u32 state) { return {numerator(state), denominator()}; }
        static constexpr bigint numerator(u32 state) { return result_of<solver>.numerators[state]; }
        static constexpr bigint denominator() { return result_of<solver>.denominators[0]; }

        /// The most limbs that a numerator or the denominator has.
        static constexpr size_t longest() {
            return larger<size_t>(result_of<solver>.numerators.longest, denominator().size());
        }
    };

    static constexpr i64 work_per_operation(size_t limbs) {
        constexpr i64 per_operation = 150;
        return per_operation + 2 * static_cast<i64>(limbs * limbs);
    }
};

/// By lifting, but going backwards only for the states that the phase `Part` reaches along the moves.
template <class Part>
struct by_lifting_within : by_lifting {
    template <class System>
    using solution =
        by_lifting::solution<std::conditional_t<System::is_forward, System, partial_system<System, Part>>>;
};

} // namespace knightwalk::detail
