// Where a piece can stand.
#pragma once

#include <knightwalk/core.hpp>

#include <cstdint>
#include <string>

namespace kw = knightwalk;

namespace cli {

/// "2,3".
inline std::string name_of(kw::square square) {
    return std::to_string(square.row) + ',' + std::to_string(square.column);
}

/// The order of reading: by rows, then by columns.
inline bool precedes(kw::square a, kw::square b) {
    return a.row != b.row ? a.row < b.row : a.column < b.column;
}

/// A rectangle of squares.
struct region {
    kw::square origin;
    std::int64_t rows = 1;
    std::int64_t columns = 1;

    /// The square at an offset from the origin.
    [[nodiscard]] kw::square square(std::int64_t row, std::int64_t column) const {
        return {origin.row + row, origin.column + column};
    }

    [[nodiscard]] kw::square last() const { return square(rows - 1, columns - 1); }
    [[nodiscard]] bool is_single() const { return rows == 1 && columns == 1; }

    [[nodiscard]] bool contains(kw::square where) const {
        return where.row >= origin.row && where.row <= last().row && where.column >= origin.column &&
               where.column <= last().column;
    }

    template <class Visit>
    void for_each_square(Visit visit) const {
        for (std::int64_t row = 0; row < rows; ++row)
            for (std::int64_t column = 0; column < columns; ++column)
                visit(square(row, column));
    }
};

} // namespace cli
