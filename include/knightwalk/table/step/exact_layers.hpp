// The exact layers of a table by moves: they are stepped, joined and checked.
#pragma once

#include <knightwalk/table/step/checks.hpp>
#include <knightwalk/table/step/count_stepper.hpp>
#include <knightwalk/table/stored_layers.hpp>

namespace knightwalk::detail {

/// The stage that makes a moves_matrix, and what the steppers and their checks derive from it.
template <class Chain, bool IsExact>
struct matrix_making {
    static constexpr auto verdict() {
        using matrix = moves_matrix<Chain, IsExact>;
        constexpr state_query asked = graph_of<Chain>.asked;
        return run_stages<phase_if<IsExact && asked.asked != verb::paths, denominator_search<Chain>>,
                          phase_if<asked.is_forward(), transposing<Chain>>, matrix, grouping<matrix>,
                          checksum_multipliers<matrix>>();
    }
};

/// Whether `moves` moves may take less than most_work, with `planes` planes of `states` digits on average.
constexpr bool may_finish(i64 moves, size_t states, double planes) {
    constexpr double least_per_digit = 8;
    return (real(moves) + 1) * planes * (work_per_row + least_per_digit * real(states)) <= real(most_work);
}

/// The stage that makes the counts for 0 to `Moves` moves.
template <class Chain, i64 Moves>
struct exact_counts {
    using matrix = moves_matrix<Chain, true>;
    using stepper = count_stepper<matrix, Moves>;
    static constexpr count_shape shape = shape_of<matrix>(Moves);

    static constexpr auto verdict() { return run_stages<matrix_making<Chain, true>, stepping>(); }

    /// All the layers, end to end.
    static constexpr const auto& all() { return joined_items<lane_of<shape.digits>, stepper>; }
    static constexpr auto stored() { return stored_counts<shape>{all()}; }

    struct stepping {
        static constexpr auto verdict() {
            constexpr double planes = shape.added_bits() / shape.digits.bits / 2 + 1;
            return run_stages<too_large_unless<may_finish(Moves, shape.width, planes)>, stepper,
                              joining<stepper>, check>();
        }
    };

    struct check {
        count_checker<matrix, shape> checker;

        constexpr i64 resume(i64 left) { return checker.resume(left, all().items); }
        static constexpr auto verdict() { return assert_sound<result_of<check>.checker.fault()>(); }
    };
};

} // namespace knightwalk::detail
