// Gives a large system an evaluation to itself. A question is then answered in three:
//
// 1. The solver's work goes as far as the system's factors, which are frozen. The rest goes on with
//    meaningless values.
// 2. The solution is lifted from those.
// 3. The first evaluation is repeated, and takes that solution in place of finding it.
#pragma once

#include <knightwalk/engine/solve/algebras.hpp>
#include <knightwalk/table/frozen_integers.hpp>
#include <knightwalk/table/frozen_system.hpp>

namespace knightwalk::detail {

/// The system that a first evaluation has left to a second, if any.
struct deferral {
    frozen_system system;
    /// How many systems came before it.
    size_t number = 0;
};

/// Step 2. It has the common denominator, and then the numerators.
struct deferred_solution : frozen_integers {
    size_t number;

    constexpr explicit deferred_solution(const deferral& left) : number(left.number) {
        job work({}, "");
        factored_system given = left.system.thawed();
        work.plan(frozen_system::copying_cost(given.system));
        const common_fractions x =
            lifting(given.system, work, {modular(given.prime), given.system, std::move(given.factors)})
                .solve({given.right});
        append(x.denominator);
        for (const bigint& numerator : x.numerators)
            append(numerator);
    }
};

/// Steps 1 and 3, for questions about every state whose right sides are words.
struct deferring_algebra : exact_algebra {
    deferral& left;
    /// Null in step 1.
    const deferred_solution* known;
    size_t systems = 0;

    constexpr deferring_algebra(job& at_work, deferral& to_leave, const deferred_solution* solved)
        : exact_algebra{at_work, schoolbook_backend}, left(to_leave), known(solved) {}

    class solver {
    public:
        constexpr solver(deferring_algebra& algebra, const linear_system& system)
            : algebra_(algebra), system_(system) {}

        constexpr buffer<ratio> operator()(const right_side<ratio>& right, u32 wanted) {
            const size_t number = algebra_.systems++;
            if (algebra_.known != nullptr && algebra_.known->number == number)
                return known_values();
            if (algebra_.known == nullptr && algebra_.left.system.is_empty())
                defer_if_large(right.weights, number);
            if (algebra_.left.system.is_empty())
                return exact_algebra::solver(algebra_, system_)(right, wanted);
            buffer<ratio> ones(system_.size());
            for (ratio& value : ones)
                value.numerator = 1;
            return ones;
        }

    private:
        constexpr void defer_if_large(const buffer<u64>& right, size_t number) {
            // The lengths of the values are not known yet. With them, the work on a solution took up to this
            // many times its least, and storing it up to this share of the lifting.
            constexpr double afterwards_over_least = 2, storing_share = 0.02;
            // Factoring and lifting take GCC more operations for each statement than the rest does.
            constexpr double most_statements_at_once = 0.6 * statement_budget;
            job& work = algebra_.work;
            lifting method(system_, work);
            const cost solving = method.planned_cost({right});
            const cost factoring = solve_cost::factoring(solve_cost::residue_prices, system_.plan.size);
            if (solving.statements <= most_statements_at_once &&
                work.affords((1 + storing_share) * solving +
                             afterwards_over_least * system_.use.afterwards()))
                return;
            const cost copying = frozen_system::copying_cost(system_);
            if (copying.statements + solving.statements - factoring.statements >
                solve_cost::deferred_statement_budget)
                too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c();
            work.plan(factoring + solve_cost::factoring_surcharge(system_.plan.size) + copying);
            const sparse_lu<modular>& factors = method.factors();
            algebra_.left.system.assign(system_, right, factors.ring().modulus(), factors.entries());
            algebra_.left.number = number;
        }

        [[nodiscard]] constexpr buffer<ratio> known_values() const {
            const deferred_solution& known = *algebra_.known;
            constexpr double copies = 2; // the denominator goes with each numerator
            algebra_.work.plan(copies * (real(system_.size()) * frozen_integers::per_integer +
                                         real(known.limbs.size) * frozen_integers::per_limb));
            buffer<ratio> values(system_.size());
            for (size_t index = 0; index != values.size(); ++index)
                values[index] = {known.part<bigint>(index + 1), known.part<bigint>(0)};
            return values;
        }

        deferring_algebra& algebra_;
        const linear_system& system_;
    };
};

template <>
constexpr intended_use use_in<deferring_algebra>(double operations) {
    return {.is_solved_exactly = true, .fraction_operations = operations, .may_be_deferred = true};
}

} // namespace knightwalk::detail
