// A place on a board.
//
//     static_assert(kw::square{0, 1} + kw::square{2, 1} == kw::square{2, 2});
#pragma once

#include <knightwalk/chain/model.hpp>
#include <knightwalk/support/errors.hpp>

#include <compare>
#include <iosfwd>
#include <type_traits>

namespace knightwalk {
namespace detail {

[[noreturn]] inline void coordinate_must_fit_64_bits(i64 a, std::string_view sign, i64 b) {
    reject(message() << "a square's row and column must each fit 64 bits, but " << a << sign << b
                     << " does not");
}

constexpr i64 coordinate_sum(i64 a, i64 b, bool subtract) {
    const auto sum = static_cast<i64>(subtract ? static_cast<u64>(a) - static_cast<u64>(b)
                                               : static_cast<u64>(a) + static_cast<u64>(b));
    if ((sum < a) != (subtract ? b > 0 : b < 0))
        coordinate_must_fit_64_bits(a, subtract ? " - " : " + ", b);
    return sum;
}

} // namespace detail

/// Rows and columns count from 0, and row 0 is at the top.
struct square {
    std::int64_t row = 0;
    std::int64_t column = 0;

    /// The order of reading: by rows, then by columns.
    friend constexpr auto operator<=>(const square&, const square&) = default;

    /// A square also serves as an offset. A result beyond 64 bits is an input_error.
    friend constexpr square operator+(square a, square b) {
        return {detail::coordinate_sum(a.row, b.row, false),
                detail::coordinate_sum(a.column, b.column, false)};
    }

    friend constexpr square operator-(square a, square b) {
        return {detail::coordinate_sum(a.row, b.row, true), detail::coordinate_sum(a.column, b.column, true)};
    }

    friend constexpr square& operator+=(square& where, square offset) { return where = where + offset; }
    friend constexpr square& operator-=(square& where, square offset) { return where = where - offset; }

    /// Prints `row,column`.
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, square where) {
        return out << where.row << ',' << where.column;
    }
};

/// The type of `every_square`, which is another name for `every_state`.
using every_square_t = every_state_t;

/// As a start, asks for a grid with the answer for each start.
inline constexpr every_square_t every_square{};

/// One square, or every square: the `at` of a `path_filter`. `where` counts only if `is_single`.
struct place {
    constexpr place(every_square_t /*tag*/) {}
    constexpr place(square only) : where(only), is_single(true) {}
    constexpr place(std::int64_t row, std::int64_t column) : place(square{row, column}) {}

    square where;
    bool is_single = false;
};

namespace detail {

template <class Message>
    requires std::same_as<std::remove_reference_t<Message>, message>
KNIGHTWALK_DETAIL_COLD message& operator<<(Message&& text, square where) {
    return text << where.row << "," << where.column;
}

/// A rectangle of squares.
struct region {
    square origin;
    u64 rows = 0;
    u64 columns = 0;

    /// From `first` to `last`, both included.
    static constexpr region between(square first, square last) {
        return {first, static_cast<u64>(last.row) - static_cast<u64>(first.row) + 1,
                static_cast<u64>(last.column) - static_cast<u64>(first.column) + 1};
    }

    [[nodiscard]] constexpr square last() const {
        return {static_cast<i64>(static_cast<u64>(origin.row) + rows - 1),
                static_cast<i64>(static_cast<u64>(origin.column) + columns - 1)};
    }

    [[nodiscard]] constexpr double area() const { return real(rows) * real(columns); }

    [[nodiscard]] constexpr bool contains(square where) const {
        return static_cast<u64>(where.row) - static_cast<u64>(origin.row) < rows &&
               static_cast<u64>(where.column) - static_cast<u64>(origin.column) < columns;
    }

    /// The index of `where`, counting by rows. The region must contain it.
    [[nodiscard]] constexpr size_t number_of(square where) const {
        return static_cast<size_t>(static_cast<u64>(where.row - origin.row) * columns +
                                   static_cast<u64>(where.column - origin.column));
    }

    /// The smallest region that holds this one and `where`.
    [[nodiscard]] constexpr region with(square where) const {
        if (rows == 0)
            return {where, 1, 1};
        const square end = last();
        return between({smaller(origin.row, where.row), smaller(origin.column, where.column)},
                       {larger(end.row, where.row), larger(end.column, where.column)});
    }

    friend constexpr bool operator==(const region&, const region&) = default;
};

constexpr u64 scramble(square where) {
    return scramble(scramble(static_cast<u64>(where.row)) + static_cast<u64>(where.column));
}

} // namespace detail
} // namespace knightwalk

/// Lets a square be the key of an unordered container.
template <>
struct std::hash<knightwalk::square> {
    constexpr std::size_t operator()(knightwalk::square where) const noexcept {
        return static_cast<std::size_t>(knightwalk::detail::scramble(where));
    }
};
