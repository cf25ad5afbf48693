// A walk as plain data. The library and the reference each read it in their own way.
#pragma once

#include <knightwalk/core.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace kw = knightwalk;

namespace reference {

struct by_rows {
    bool operator()(kw::square a, kw::square b) const {
        return std::tie(a.row, a.column) < std::tie(b.row, b.column);
    }
};

template <class T>
using square_map = std::map<kw::square, T, by_rows>;

struct weighted_leap {
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    std::int64_t numerator = 1;
    std::int64_t denominator = 1;
};

struct leaper {
    std::int64_t a = 0;
    std::int64_t b = 0;
};

enum class rider { rook, bishop, queen, nightrider };

/// The piece is the union of `leaps`, `leapers` and `riders`.
struct setup {
    std::int64_t rows = 8;
    std::int64_t columns = 8;
    bool bounded = true;
    square_map<kw::cell> marks{};
    square_map<kw::square> links{};
    kw::wrap wrap = kw::wrap::none;
    std::vector<weighted_leap> leaps{};
    std::vector<leaper> leapers{};
    std::vector<rider> riders{};
    kw::edge edge = kw::edge::fall;

    [[nodiscard]] kw::cell at(kw::square where) const;
    /// Every square of a bounded board, by rows.
    [[nodiscard]] std::vector<kw::square> squares() const;
    [[nodiscard]] std::vector<kw::square> squares_of(kw::cell kind) const;
    /// Every square but the walls.
    [[nodiscard]] std::vector<kw::square> starts() const;
    [[nodiscard]] bool has_whole_weights() const;
};

setup knight_on(std::int64_t side);

/// One of a square's eight symmetries: transpose if bit 2 is set, then flip rows (bit 0) and columns (bit 1).
struct symmetry {
    unsigned bits = 0;

    [[nodiscard]] kw::square of(kw::square where, const setup& board) const;
    [[nodiscard]] weighted_leap of(weighted_leap leap) const;
    [[nodiscard]] setup of(const setup& original) const;
};

/// The same walk, made through the library's public interface.
kw::walk to_walk(const setup& plan);

/// The same walk as options of the knightwalk command, for failure messages.
std::string describe(const setup& plan);

} // namespace reference
