// The result of a question about each square of a board.
//
//     const kw::grid<double> chances = kw::survival(kw::knight_walk<3>(), 1, kw::every_square);
//     assert(chances.at(0, 0) == 0.25 && chances.at(1, 1) == 0);
#pragma once

#include <knightwalk/answer/costs.hpp>
#include <knightwalk/board/walk_chain.hpp>
#include <knightwalk/support/index_iterator.hpp>

namespace knightwalk {
namespace detail {

/// Which squares a grid covers, and the state that answers for each.
struct grid_layout {
    region board;
    region covered;
    buffer<u32> states;
};

/// A board with more squares than this is too large to cover whole for the sake of one start.
inline constexpr double largest_whole_grid = 1 << 20;

constexpr bool covers_whole_board(const walk_model& model) {
    return !model.has_one_start() || model.ground().extent.area() <= largest_whole_grid;
}

/// Lays out the answers after `moves`. state_at(square) is a square's state, or `nowhere` for the answer 0.
template <class StateAt>
constexpr grid_layout lay_out(const walk_chain& source, i64 moves, job& work, const StateAt& state_at) {
    const walk_model& model = source.model;
    grid_layout layout{model.ground().extent, model.ground().extent, {}};
    if (!covers_whole_board(model)) {
        const buffer<u32>& within = source.graph.within;
        const size_t reached =
            within[static_cast<size_t>(smaller<u64>(static_cast<u64>(moves), within.size() - 1))];
        layout.covered = region{}.with(model.start().where);
        for (size_t state = first_model_state; state < reached; ++state)
            for (size_t index = 0; index < model.folding().size(); ++index)
                layout.covered = layout.covered.with(model.folding().image(index, model.state_of(state)));
    }
    work.spend(workload{.moves = layout.covered.area()});
    layout.states = buffer<u32>(static_cast<size_t>(layout.covered.rows * layout.covered.columns));
    const square first = layout.covered.origin;
    const square last = layout.covered.last();
    u32* state = layout.states.data();
    for (i64 row = first.row; row <= last.row; ++row)
        for (i64 column = first.column; column <= last.column; ++column)
            *state++ = state_at(square{row, column});
    return layout;
}

} // namespace detail

/// An answer for each square. A wall's is 0. A grid covers the whole board, except for one start on a board
/// of over 2^20 squares: there it covers the smallest rectangle around the squares reached so far.
template <std::semiregular T>
class grid {
    struct reader {
        const grid* source = nullptr;
        constexpr const T& operator()(std::size_t number) const {
            return source->values_[source->layout_.states[number]];
        }
    };

public:
    using value_type = T;
    using const_iterator = detail::index_iterator<reader>;
    using iterator = const_iterator;

    /// Has no squares.
    constexpr grid() = default;

    /// For the library's own use.
    constexpr grid(detail::grid_layout layout, detail::buffer<T> values)
        : layout_(std::move(layout)), values_(std::move(values)) {}

    /// The top left square of the covered rectangle, its height and width, and its number of squares.
    [[nodiscard]] constexpr square origin() const { return layout_.covered.origin; }
    [[nodiscard]] constexpr std::int64_t rows() const {
        return static_cast<std::int64_t>(layout_.covered.rows);
    }
    [[nodiscard]] constexpr std::int64_t columns() const {
        return static_cast<std::int64_t>(layout_.covered.columns);
    }
    [[nodiscard]] constexpr std::size_t size() const { return layout_.states.size(); }

    /// The answer for a square, or 0 if the grid does not cover it. One off the board is an input_error.
    [[nodiscard]] constexpr const T& at(square where) const& {
        if (!layout_.board.contains(where))
            detail::square_must_be_on_the_board("the square", where, layout_.board);
        return values_[layout_.covered.contains(where) ? layout_.states[layout_.covered.number_of(where)]
                                                       : detail::nowhere];
    }

    [[nodiscard]] constexpr const T& at(std::int64_t row, std::int64_t column) const& {
        return at({row, column});
    }

    /// A temporary grid gives a copy, so that a reference to the result cannot dangle.
    [[nodiscard]] constexpr T at(square where) const&& { return at(where); }
    [[nodiscard]] constexpr T at(std::int64_t row, std::int64_t column) const&& { return at({row, column}); }

    /// As at().
    constexpr const T& operator[](square where) const& { return at(where); }
    constexpr T operator[](square where) const&& { return at(where); }

    /// The answers for the covered squares, by rows.
    [[nodiscard]] constexpr const_iterator begin() const { return {reader{this}, 0}; }
    [[nodiscard]] constexpr const_iterator end() const { return {reader{this}, size()}; }

    /// Whether both cover the same squares, with equal answers.
    friend constexpr bool operator==(const grid& a, const grid& b) {
        if (a.layout_.covered != b.layout_.covered)
            return false;
        for (std::size_t number = 0; number < a.size(); ++number)
            if (!(reader{&a}(number) == reader{&b}(number)))
                return false;
        return true;
    }

private:
    detail::grid_layout layout_;
    detail::buffer<T> values_;
};

/// A line for each row, with a space between entries. The stream's width applies to each entry.
template <class Traits, class T>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const grid<T>& answers) {
    const auto width = out.width(0);
    std::int64_t written = 0;
    for (const T& answer : answers) {
        if (written != 0)
            out << (written % answers.columns() == 0 ? '\n' : ' ');
        out.width(width);
        out << answer;
        ++written;
    }
    return out;
}

} // namespace knightwalk
