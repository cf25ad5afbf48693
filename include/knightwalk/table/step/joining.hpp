// A stepper is copied into each of its evaluations, so it keeps only the rows that it writes in that one.
#pragma once

#include <knightwalk/table/block.hpp>
#include <knightwalk/table/phase.hpp>

namespace knightwalk::detail {

/// The least work that a stepper counts for a row. It also counts at least 1 for each of the row's items.
inline constexpr i64 work_per_row = 40;

/// The rows that one evaluation writes, of `All` that the stepper writes in all.
template <class Row, size_t All>
struct written_rows {
    using all_rows = block<Row, All>;

    Row items[smaller<size_t>(usual_share / (work_per_row + std::extent_v<decltype(Row::items)>)+1, All)]{};
    size_t size = 0;
};

/// The phase that puts the `written` rows of all a stepper's evaluations end to end.
template <class Stepper>
class joining {
public:
    typename decltype(Stepper::written)::all_rows rows;

    constexpr i64 resume(i64 left) {
        [&]<int... Number>(std::integer_sequence<int, Number...>) {
            ((left -= left > 0 && joined_ == Number ? append<Number + 1>() : 0), ...);
        }(std::make_integer_sequence<int, end_of<Stepper>.evaluations>());
        return left;
    }

private:
    /// Returns the work.
    template <int Evaluation>
    constexpr i64 append() {
        constexpr auto written = evaluation<Stepper, Evaluation>::outcome().phase.written;
        for (size_t row = 0, count = written.size; row != count; ++row)
            rows.items[size_++] = written.items[row];
        ++joined_;
        return 2 * static_cast<i64>(written.size);
    }

    size_t size_ = 0;
    int joined_ = 0;
};

/// Those rows, with their bits read as items of type T. A compiler does that in one step.
template <class T, class Stepper>
inline constexpr auto joined_items =
    std::bit_cast<block<T, sizeof(joining<Stepper>::rows) / sizeof(T)>>(result_of<joining<Stepper>>.rows);

} // namespace knightwalk::detail
