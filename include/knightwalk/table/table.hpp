// How tables are read. One class reads a layer or a table of the whole walk, and one a table by moves,
// whether they are of squares or of states, and whether they hold their data or refer to it.
//
//     constexpr auto& odds = kw::knight_table<8, 10, float>;
//     static_assert(odds.at(1, {0, 0}) == 0.25F && odds.layer(1).at(0, 0) == 0.25F);
//
// Each has entries (stored_layers.hpp) and an index (square_index.hpp, state_index.hpp). The view() of an
// index has:
// - column_of(key), which checks its argument, and unchecked_column_of(key);
// - size() and item(number, layer), for the iterators;
// - `is_grid`, and the `member_types` of a grid or a state_map;
// - erased(), the same index in a type that depends only on the `state`.
#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/table/stored_layers.hpp>

#include <array>

namespace knightwalk::detail {

template <class Data>
using view_of = decltype(std::declval<const Data&>().view());

/// The index is of squares, and its type says which.
template <class Index>
concept fixed_grid = Index::is_grid && std::is_class_v<decltype(Index::frame)>;

/// The members that say which squares or states a table or a layer has answers for.
template <class Index>
struct index_reader {
protected:
    using key = typename view_of<Index>::key;
    static constexpr bool is_grid = view_of<Index>::is_grid;

public:
    /// Whether there is an answer for the state.
    [[nodiscard]] constexpr bool contains(key state) const
        requires(!is_grid)
    {
        return index.view().contains(state);
    }

    /// The top left square that is covered. It is 0,0 except from one start on a huge board, where only the
    /// rectangle around the squares reached is covered.
    [[nodiscard]] constexpr square origin() const
        requires is_grid
    {
        return index.view().frame->covered.origin;
    }

    /// How many rows are covered.
    [[nodiscard]] constexpr i64 rows() const
        requires is_grid
    {
        return static_cast<i64>(index.view().frame->covered.rows);
    }

    /// How many columns are covered.
    [[nodiscard]] constexpr i64 columns() const
        requires is_grid
    {
        return static_cast<i64>(index.view().frame->covered.columns);
    }

    // The data of the readers is public only so that a table is an aggregate, which a compiler copies into
    // place in one step. A table holds no pointer, so it needs no relocation.
    Index index;
};

/// An answer for each square, read as a grid, or for each state, read as a state_map.
template <class Entries, class Index>
struct layer_reader : index_reader<Index>,
                      view_of<Index>::template member_types<typename Entries::value_type> {
private:
    using answer = typename Entries::value_type;
    using key = typename view_of<Index>::key;
    static constexpr bool is_grid = view_of<Index>::is_grid;

    struct items {
        view_of<Entries> entries;
        view_of<Index> index;
        constexpr auto operator()(size_t number) const { return index.item(number, entries); }
    };

public:
    /// The answer for a square or a state. A square off the board is an error, and so is a start that the
    /// table lacks, such as a wall. In the answers from one start, what is never reached has 0.
    [[nodiscard]] constexpr answer at(key where) const {
        return entries.view()(this->index.view().column_of(where));
    }

    /// As at({row, column}).
    [[nodiscard]] constexpr answer at(i64 row, i64 column) const
        requires is_grid
    {
        return at({row, column});
    }

    /// As at(), without the checks: a square must be covered. A wall, or a state that the table lacks, has 0.
    [[nodiscard]] constexpr answer unchecked(key where) const noexcept {
        return entries.view()(this->index.view().unchecked_column_of(where));
    }

    /// As unchecked({row, column}).
    [[nodiscard]] constexpr answer unchecked(i64 row, i64 column) const noexcept
        requires is_grid
    {
        return unchecked({row, column});
    }

    /// How many squares or states have an answer.
    [[nodiscard]] constexpr size_t size() const { return this->index.view().size(); }

    /// The answers by rows, or pairs of a state and its answer in a state_map's order. The iterators refer to
    /// the table, so they may outlive a layer or a view.
    [[nodiscard]] constexpr auto begin() const {
        return index_iterator<items>({entries.view(), this->index.view()}, 0);
    }

    /// The end of that range.
    [[nodiscard]] constexpr auto end() const { return begin() + static_cast<std::ptrdiff_t>(size()); }

    /// A copy of the answers, as [row][column].
    [[nodiscard]] constexpr auto to_array() const
        requires fixed_grid<view_of<Index>>
    {
        constexpr region covered = view_of<Index>{}.frame->covered;
        std::array<std::array<answer, static_cast<size_t>(covered.columns)>,
                   static_cast<size_t>(covered.rows)>
            copy{};
        auto next = begin();
        for (auto& row : copy)
            for (auto& each : row)
                each = *next++;
        return copy;
    }

    Entries entries;
};

/// A layer for each number of moves from 0 up.
template <class Layers, class Index, class Layer = layer_reader<typename Layers::layer_type, view_of<Index>>>
struct table_reader : index_reader<Index> {
private:
    using key = typename view_of<Index>::key;
    static constexpr bool is_grid = view_of<Index>::is_grid;

    struct layers {
        view_of<Layers> entries;
        view_of<Index> index;
        constexpr Layer operator()(size_t moves) const {
            return layer_reader<typename Layers::layer_type, view_of<Index>>{
                {index}, {}, entries.layer(moves, index.frame->stored_columns)};
        }
    };

    [[nodiscard]] constexpr layers all() const { return {entries.view(), this->index.view()}; }

public:
    using value_type = typename Layers::layer_type::value_type;

    /// The answers for a number of moves, which must be from 0 to max_moves(). The layer refers to the table.
    [[nodiscard]] constexpr Layer layer(i64 moves) const {
        if (moves < 0 || moves > max_moves())
            moves_must_be_within_the_table(moves, max_moves());
        return all()(static_cast<size_t>(moves));
    }

    /// The answer for a number of moves and a square or a state. Both are checked.
    [[nodiscard]] constexpr value_type at(i64 moves, key where) const { return layer(moves).at(where); }

    /// As at(moves, {row, column}).
    [[nodiscard]] constexpr value_type at(i64 moves, i64 row, i64 column) const
        requires is_grid
    {
        return at(moves, {row, column});
    }

    /// As at(), without the checks: the moves and a square must be within the table. A wall, or a state that
    /// the table lacks, has 0.
    [[nodiscard]] constexpr value_type unchecked(i64 moves, key where) const noexcept {
        return all()(static_cast<size_t>(moves)).unchecked(where);
    }

    /// As unchecked(moves, {row, column}).
    [[nodiscard]] constexpr value_type unchecked(i64 moves, i64 row, i64 column) const noexcept
        requires is_grid
    {
        return unchecked(moves, {row, column});
    }

    /// The number of moves of the last layer.
    [[nodiscard]] constexpr i64 max_moves() const { return static_cast<i64>(size()) - 1; }

    /// How many layers there are, which is max_moves() + 1.
    [[nodiscard]] constexpr size_t size() const { return entries.count; }

    /// The layers, from 0 moves up. The iterators refer to the table, so they may outlive a view.
    [[nodiscard]] constexpr auto begin() const { return index_iterator<layers>(all(), 0); }

    /// The end of that range.
    [[nodiscard]] constexpr auto end() const { return index_iterator<layers>(all(), size()); }

    /// A copy of the answers, as [moves][row][column].
    [[nodiscard]] constexpr auto to_array() const
        requires fixed_grid<view_of<Index>>
    {
        std::array<decltype(layer(0).to_array()), Layers::count> copy{};
        for (size_t moves = 0; moves != size(); ++moves)
            copy[moves] = all()(moves).to_array();
        return copy;
    }

    Layers entries;
};

// A layout is a square_layout or a state_layout. It has the `index`.

template <class Layout>
using index_in = std::remove_cvref_t<decltype(Layout::index)>;

/// A finished table by moves.
template <class Layout, class Layers>
constexpr table_reader<Layers, index_in<Layout>> by_moves_table(const Layers& layers) {
    return {{Layout::index}, layers};
}

/// A finished table of the whole walk, from the entry of each column.
template <class Layout, class Value, size_t Columns>
constexpr auto whole_walk_table(const block<Value, Columns>& entries) {
    if constexpr (requires { Layout::in_places(entries); })
        return Layout::in_places(entries);
    else
        return layer_reader<stored_layer<Value, Columns>, index_in<Layout>>{{Layout::index}, {}, {entries}};
}

} // namespace knightwalk::detail

template <std::derived_from<knightwalk::detail::borrowed> Entries, class Index>
inline constexpr bool std::ranges::enable_borrowed_range<knightwalk::detail::layer_reader<Entries, Index>> =
    true;
