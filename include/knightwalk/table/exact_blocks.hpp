// Steps a table's exact counts in many constexpr variables. Each has the compiler's whole step limit to
// itself, so no limit needs raising; and one for each block of layers, not for each layer, keeps their number
// small. A block goes on from a copy of the stepper that the block before it left.
#pragma once

#include <knightwalk/table/checks.hpp>
#include <knightwalk/table/count_stepper.hpp>
#include <knightwalk/table/draft.hpp>

namespace knightwalk::detail {

/// A block of layers, and the stepper as it stands after them.
template <class Stepper, class Output>
struct stepped_block {
    Stepper stepper;
    Output out{};
};

/// Names a source's process as a type, so that its columns can be template arguments.
template <class Source>
struct frozen_steps {
    static constexpr const frozen_process& steps = draft_for<Source>.steps;
};

/// Asks for the exact counts of a table's layers up to `Moves` moves.
template <class Source, i64 Moves>
struct exact_request {
    static constexpr const frozen_process& steps = draft_for<Source>.steps;
    static constexpr table_shape shape = draft_for<Source>.shape.up_to(Moves);
    static constexpr table_plan plan = draft_for<Source>.costs.exact(shape);
    using stepper = count_stepper<frozen_steps<Source>, shape>;
};

/// The first `Blocks` blocks are stepped, and this has the last of them.
template <class Request, size_t Blocks>
struct exact_block {
    using previous = exact_block<Request, Blocks - 1>;
    static constexpr size_t first = (Blocks - 1) * Request::plan.block_layers;
    static constexpr size_t layers = smaller(Request::plan.block_layers, Request::shape.layers() - first);
    static constexpr size_t planes =
        Request::shape.planes_before(first + layers) - Request::shape.planes_before(first);

    static constexpr auto stepped = [] {
        using counts =
            block<lane_of<Request::shape.exact_digits.lane_bits>, planes * Request::shape.states()>;
        stepped_block<typename Request::stepper, counts> next{previous::stepped.stepper};
        next.stepper.write(Request::steps, layers, next.out);
        return next;
    }();

    static constexpr auto checker = [] {
        auto next = previous::checker;
        next.check(Request::steps, layers, stepped.out.items);
        return next;
    }();

    static_assert(is_sound<checker.fault()>());
};

template <class Request>
struct exact_block<Request, 0> {
    static constexpr stepped_block<typename Request::stepper, bool> stepped{
        typename Request::stepper(Request::steps)};
    static constexpr count_checker<Request::shape> checker{Request::steps};
};

/// All the layers, end to end.
template <class Request>
inline constexpr auto exact_counts = []<size_t... Index>(std::index_sequence<Index...> numbers) {
    return concatenated<lane_of<Request::shape.exact_digits.lane_bits>>(
        numbers, exact_block<Request, Index + 1>::stepped.out...);
}(std::make_index_sequence<Request::plan.blocks>());

} // namespace knightwalk::detail
