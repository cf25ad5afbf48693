// Where a piece walks.
//
//     const kw::board cellar = kw::board::from_map("S.#\n.o*").add_link({0, 1}, {1, 2});
//     assert(cellar.at(1, 1) == kw::cell::pit);
#pragma once

#include <knightwalk/board/legend.hpp>
#include <knightwalk/board/terrain.hpp>
#include <knightwalk/board/typo.hpp>

#include <optional>
#include <string_view>

namespace knightwalk {

/// Which coordinates are taken modulo the board's height or width.
enum class wrap { none, rows, columns, both };

/// A rectangle of squares, or the endless plane. Only walls, pits, goals and links cost memory.
class board {
public:
    /// A square or a rectangle of open squares. Each side must be at least 1.
    constexpr explicit board(std::int64_t side) : board(side, side) {}

    constexpr board(std::int64_t rows, std::int64_t columns) {
        if (rows < 1 || columns < 1)
            detail::board_side_must_be_at_least_1(rows < 1 ? rows : columns);
        set_extent(detail::region::between({0, 0}, {rows - 1, columns - 1}));
    }

    /// The endless plane. Its rows and columns may be negative.
    static constexpr board unbounded() {
        board endless(1);
        endless.set_extent(detail::whole_plane);
        endless.terrain_.bounded = false;
        return endless;
    }

    /// One line for each row: `.` open, `#` wall, `o` or `O` pit, `*` goal, `S` an open square marked as the
    /// start. Blank lines around the map and blanks around a row are ignored.
    static constexpr board from_map(std::string_view map) {
        detail::buffer<std::string_view> lines = detail::lines_of(detail::trimmed(map));
        for (std::string_view& line : lines)
            line = detail::trimmed(line);
        if (lines[0].empty())
            detail::map_must_have_a_square();
        board drawn(static_cast<std::int64_t>(lines.size()), static_cast<std::int64_t>(lines[0].size()));
        if (map.find('.') == map.npos && map.find('O') != map.npos)
            detail::map_with_no_open_square_needs_a_legend_that_names_o();
        square where;
        for (const std::string_view line : lines) {
            const square end{where.row, static_cast<std::int64_t>(line.size())};
            if (end.column != drawn.columns())
                drawn.typo_.add({typo::ragged_row, end, 0, {0, drawn.columns()}});
            const char* const letters = line.data();
            for (where.column = 0; where.column != end.column; ++where.column)
                if (letters[where.column] != '.')
                    drawn.draw(letters[where.column], where);
            ++where.row;
        }
        return drawn;
    }

    /// The same in another notation. If `key` names the space, spaces are squares, only empty lines around
    /// the map are ignored, and short rows end in walls.
    static constexpr board from_map(std::string_view map, const legend& key) {
        const detail::buffer<char> usual = detail::map_translator(key).translate(map);
        return from_map({usual.data(), usual.size()});
    }

    /// Makes a square a wall: a leap onto it is blocked, as one off the board is. A square can be only one of
    /// a wall, a pit, a goal and the first square of a link.
    constexpr board& add_wall(square where) {
        for (const square end : second_squares_)
            if (end == where)
                detail::link_must_not_end_in_a_wall(end);
        return add("the wall", where, detail::wall_mark);
    }

    /// Makes a square a pit: a piece on it is lost.
    constexpr board& add_pit(square where) { return add("the pit", where, detail::pit_mark); }

    /// Makes a square a goal: a piece on it stays there, and its walk has ended.
    constexpr board& add_goal(square where) { return add("the goal", where, detail::goal_mark); }

    /// A piece that lands on `from` is carried to `to` within the same move. `to` must not be a wall.
    constexpr board& add_link(square from, square to) {
        terrain_.require_on_board("the link's first square", from);
        terrain_.require_on_board("the link's second square", to);
        const detail::mark found = terrain_.marks.get(from);
        if (found >= detail::first_link)
            detail::only_one_link_may_leave_a_square(from);
        if (found != 0)
            detail::link_must_leave_an_open_square(from, detail::name_of(found));
        if (terrain_.marks.get(to) == detail::wall_mark)
            detail::link_must_not_end_in_a_wall(to);
        put(from, detail::first_link + static_cast<detail::mark>(second_squares_.size()));
        second_squares_.push_back(to);
        return *this;
    }

    /// Says what happens where a link ends on the first square of another. Without this call a walk on such a
    /// board is an error, unless the two links are a two-way teleport.
    constexpr board& set_links(links rule) {
        link_rule_ = rule;
        return *this;
    }

    /// Joins opposite sides, to make a cylinder or a torus.
    constexpr board& set_wrap(wrap sides) {
        if (sides != wrap::none)
            require_sides();
        terrain_.wraps_rows = sides == wrap::rows || sides == wrap::both;
        terrain_.wraps_columns = sides == wrap::columns || sides == wrap::both;
        return *this;
    }

    /// False only for board::unbounded().
    [[nodiscard]] constexpr bool is_bounded() const { return terrain_.bounded; }
    /// Whether the square lies within the sides. A wall does.
    [[nodiscard]] constexpr bool contains(square where) const { return terrain_.extent.contains(where); }

    /// The square of the map's `S`, if it has one.
    [[nodiscard]] constexpr std::optional<square> marked_start() const { return marked_start_; }

    /// The height and the width. The unbounded board has neither, and throws.
    [[nodiscard]] constexpr std::int64_t rows() const {
        require_sides();
        return static_cast<std::int64_t>(terrain_.extent.rows);
    }

    [[nodiscard]] constexpr std::int64_t columns() const {
        require_sides();
        return static_cast<std::int64_t>(terrain_.extent.columns);
    }

    /// What set_wrap() last set, and wrap::none before that.
    [[nodiscard]] constexpr wrap wrapping() const {
        if (terrain_.wraps_rows)
            return terrain_.wraps_columns ? wrap::both : wrap::rows;
        return terrain_.wraps_columns ? wrap::columns : wrap::none;
    }

    /// What is on a square of the board. The first square of a link is open.
    [[nodiscard]] constexpr cell at(square where) const {
        if (!contains(where))
            detail::square_must_be_on_the_board("the square", where, terrain_.extent);
        const detail::mark found = terrain_.marks.get(where);
        return found >= detail::first_link ? cell::open : static_cast<cell>(found);
    }

    [[nodiscard]] constexpr cell at(std::int64_t row, std::int64_t column) const { return at({row, column}); }

    /// For the library's own use.
    friend constexpr const detail::terrain& terrain_of(const board& owner) { return owner.terrain_; }
    friend constexpr detail::map_typo claim_typo(const board& owner) { return owner.typo_.claim(); }
    friend constexpr board pits_as_goals(board copy) {
        for (const square marked : copy.terrain_.marked_squares)
            if (copy.terrain_.marks.get(marked) == detail::pit_mark)
                copy.terrain_.marks.set(marked, detail::goal_mark);
        return copy;
    }
    friend constexpr void resolve_links(board& owner) {
        if (!owner.second_squares_.empty())
            owner.terrain_.link_ends =
                detail::final_link_ends(owner.terrain_.marks, owner.second_squares_, owner.link_rule_);
    }

private:
    using typo = detail::map_typo::kind;

    constexpr void set_extent(const detail::region& extent) {
        terrain_.extent = extent;
        terrain_.marks = detail::square_map(extent);
    }

    constexpr void require_sides() const {
        if (!terrain_.bounded)
            detail::unbounded_board_has_no_sides();
    }

    constexpr void draw(char letter, square where) {
        if (letter == '#')
            put(where, detail::wall_mark);
        else if (letter == 'o' || letter == 'O')
            put(where, detail::pit_mark);
        else if (letter == '*')
            put(where, detail::goal_mark);
        else if (letter != 'S')
            typo_.add({typo::unknown_character, where, letter, {}});
        else if (marked_start_)
            typo_.add({typo::second_start, where, letter, *marked_start_});
        else
            marked_start_ = std::optional<square>(where);
    }

    constexpr board& add(std::string_view role, square where, detail::mark added) {
        terrain_.require_on_board(role, where);
        const detail::mark found = terrain_.marks.get(where);
        if (found >= detail::first_link)
            detail::link_must_leave_an_open_square(where, detail::name_of(added));
        if (found == 0)
            put(where, added);
        else if (found != added)
            detail::square_can_have_only_one_mark(where, detail::name_of(found), detail::name_of(added));
        return *this;
    }

    constexpr void put(square where, detail::mark added) {
        terrain_.marks.set(where, added);
        terrain_.marked_squares.push_back(where);
        terrain_.is_bare = false;
    }

    detail::terrain terrain_;
    /// The second square of each link, as add_link() was given it.
    detail::buffer<square> second_squares_;
    detail::maybe<links> link_rule_;
    std::optional<square> marked_start_;
    detail::pending_typo typo_;
};

} // namespace knightwalk
