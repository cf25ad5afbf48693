// A table of the whole walk, and its making. Exploring, solving, checking and each batch of entries are an
// evaluation of their own, so that each has the compiler's whole step limit.
#pragma once

#include <knightwalk/number/maybe_infinite.hpp>
#include <knightwalk/table/equations.hpp>
#include <knightwalk/table/refusals.hpp>
#include <knightwalk/table/source.hpp>
#include <knightwalk/table/table.hpp>

namespace knightwalk::detail {

/// An answer for each square, read as a grid. It holds no pointer, so it needs no relocation.
template <class Value, table_frame Frame>
struct whole_walk_table {
    using value_type = Value;

    [[nodiscard]] static constexpr square origin() { return frame.covered.origin; }
    [[nodiscard]] static constexpr i64 rows() { return static_cast<i64>(frame.covered.rows); }
    [[nodiscard]] static constexpr i64 columns() { return static_cast<i64>(frame.covered.columns); }
    [[nodiscard]] static constexpr size_t size() { return frame.squares(); }

    [[nodiscard]] constexpr Value at(square where) const { return view().at(where); }
    [[nodiscard]] constexpr Value at(i64 row, i64 column) const { return at({row, column}); }

    /// The square must be one that it covers. A wall's answer is 0.
    [[nodiscard]] constexpr Value unchecked(square where) const noexcept { return view().unchecked(where); }
    [[nodiscard]] constexpr Value unchecked(i64 row, i64 column) const noexcept {
        return unchecked({row, column});
    }

    /// The covered squares, by rows.
    [[nodiscard]] constexpr auto begin() const { return view().begin(); }
    [[nodiscard]] constexpr auto end() const { return view().end(); }

    /// Unfolded, as [row][column].
    [[nodiscard]] constexpr auto to_array() const { return unfolded<Frame>(*this); }

    constexpr operator layer_view<Value>() const& { return view(); }

    /// A view of a temporary copy would dangle.
    operator layer_view<Value>() const&& = delete;

    // The data is public only so that it is an aggregate, which a compiler copies into place in one step.
    block<Value, Frame.stored_columns> stored;
    packed_columns<Frame> column_of_square;

private:
    static constexpr table_frame frame = Frame;

    [[nodiscard]] constexpr layer_view<Value> view() const {
        return {stored.items, {&frame, column_of_square.items}};
    }
};

template <auto Make, walk_query Asked>
struct solved_walk {
    static constexpr explored_table explored{Make(), Asked, max_i64};
    static constexpr frozen_solution values{explored.thawed(), explored.asked};

    static constexpr solution_fault fault = [] {
        const frozen_solution* visits = nullptr;
        if constexpr (Asked.asked == verb::stationary) {
            using witness = solved_walk<Make, query_of(verb::visits, Asked.start)>;
            static_assert(is_solution<witness::fault>());
            visits = &witness::values;
        }
        return equation_checker(explored.thawed(), explored.asked, values).check(visits);
    }();
};

/// `Value` is `Number` or maybe_infinite<Number>.
template <class Number, class Value>
constexpr Value entry_of(const frozen_solution& values, size_t state) {
    using traits = number_traits<Number>;
    if constexpr (!std::same_as<Value, Number>)
        if (values.is_infinite(state))
            return infinity;
    const ratio value{values.part<bigint>(2 * state), values.part<bigint>(2 * state + 1)};
    if constexpr (traits::takes == form::exact)
        return Value(traits::make(value, {}));
    else
        return Value(traits::make(round_exact(value, traits::format_for({})), {}));
}

template <class Solved, class Number, class Value>
struct whole_walk_entries {
    static constexpr size_t count = Solved::explored.frame.stored_columns;
    static constexpr size_t batch_size = smaller(
        count, static_cast<size_t>(larger(statement_budget / answer_cost::fraction_rounding_statements(
                                                                 real(Solved::values.longest) / 64),
                                          1.0)));

    template <size_t Index>
    static constexpr auto batch = [] {
        block<Value, batch_size> entries;
        for (size_t at = 0, state = lost + Index * batch_size; at != batch_size && state <= count;
             ++at, ++state)
            entries.items[at] = entry_of<Number, Value>(Solved::values, state);
        return entries;
    }();

    template <size_t... Index>
    static constexpr block<Value, count> joined(std::index_sequence<Index...> /*batches*/) {
        const Value* const batches[]{batch<Index>.items...};
        block<Value, count> all;
        for (size_t at = 0; at != count; ++at)
            all.items[at] = batches[at / batch_size][at % batch_size];
        return all;
    }

    static constexpr block<Value, count> all() {
        return joined(std::make_index_sequence<divide_up(count, batch_size)>());
    }
};

template <class Entry, auto Make, walk_query Asked>
struct whole_walk_table_builder {
    static constexpr auto build() {
        using solved = solved_walk<Make, Asked>;
        if constexpr (is_solution<solved::fault>()) {
            constexpr auto bits = static_cast<size_t>(64 * divide_up<i64>(solved::values.longest, 64));
            constexpr bool is_chance = Asked.asked == verb::reach_ever || Asked.asked == verb::stationary;
            using number = std::conditional_t<std::same_as<Entry, exact>, fraction<bits>, Entry>;
            using value = std::conditional_t<is_chance, number, maybe_infinite<number>>;
            constexpr table_frame frame = solved::explored.frame;
            return whole_walk_table<value, frame>{whole_walk_entries<solved, number, value>::all(),
                                                  pack_columns<frame>(solved::explored.columns.items)};
        }
    }
};

/// The public names all refer to this, so that a table is stored once under however many names.
template <class Entry, auto Make, walk_query Asked>
inline constexpr auto whole_walk_table_of =
    build_unless<solved_walk<Make, Asked>::explored.typo, whole_walk_table_builder<Entry, Make, Asked>>();

} // namespace knightwalk::detail
