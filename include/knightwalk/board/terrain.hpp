// A board's contents, as the rules read them.
#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/board/square_map.hpp>
#include <knightwalk/support/maybe.hpp>

namespace knightwalk {

/// What a square is. A wall blocks a leap, a pit loses the piece, and a goal ends its walk.
enum class cell { open, wall, pit, goal };

/// What a piece does when a link has carried it to the first square of another.
enum class links {
    once,   ///< It stays there.
    follow, ///< It goes on in the same move, unless the next link leads straight back.
};

namespace detail {

/// What is on a square: a `cell`, or from `first_link` up the number of the link that leaves it.
using mark = u32;
inline constexpr mark wall_mark = static_cast<mark>(cell::wall);
inline constexpr mark pit_mark = static_cast<mark>(cell::pit);
inline constexpr mark goal_mark = static_cast<mark>(cell::goal);
inline constexpr mark first_link = goal_mark + 1;

constexpr std::string_view name_of(mark found) {
    return found == wall_mark ? "a wall" : found == pit_mark ? "a pit" : "a goal";
}

/// The squares of the unbounded board that a caller may name. Walks go beyond, and still fit in 64 bits.
inline constexpr region nameable_squares =
    region::between({-1'000'000'000'000'000'000, -1'000'000'000'000'000'000},
                    {1'000'000'000'000'000'000, 1'000'000'000'000'000'000});
inline constexpr region whole_plane = region::between({-max_i64, -max_i64}, {max_i64, max_i64});

struct terrain {
    region extent;
    square_map marks;
    buffer<square> marked_squares;
    /// For each link, where it leaves a piece.
    buffer<square> link_ends;
    bool bounded = true;
    /// Whether no square has a mark.
    bool is_bare = true;
    bool wraps_rows = false;
    bool wraps_columns = false;

    constexpr void require_on_board(std::string_view role, square where) const {
        if (!(bounded ? extent : nameable_squares).contains(where))
            square_must_be_on_the_board(role, where, bounded ? extent : nameable_squares);
    }

    constexpr void require_start(square start) const {
        require_on_board("the start", start);
        if (marks.get(start) == wall_mark)
            start_must_not_be_a_wall(start);
    }
};

/// Where each link leaves a piece, given the second square of each. Without a `rule`, it is an error for a
/// link to end where another leads on.
constexpr buffer<square> final_link_ends(const square_map& marks, buffer<square> ends, maybe<links> rule) {
    if (rule && *rule == links::once)
        return ends;
    constexpr size_t none = ~size_t{0};
    const auto link_at = [&](square where) {
        const mark found = marks.get(where);
        return found < first_link ? none : size_t{found - first_link};
    };
    // For each link whose final end is not known yet, the link that a piece takes next.
    buffer<size_t> next(ends.size());
    for (size_t link = 0; link < ends.size(); ++link) {
        const size_t second = link_at(ends[link]);
        const bool leads_on = second != none && ends[second] != ends[link] && link_at(ends[second]) != link;
        if (leads_on && !rule)
            link_that_ends_on_another_needs_set_links(ends[link], ends[second]);
        next[link] = leads_on ? second : none;
    }
    for (size_t first = 0; first < ends.size(); ++first) {
        size_t last = first;
        for (size_t taken = 0; next[last] != none; last = next[last])
            if (++taken > ends.size())
                links_that_are_followed_must_not_form_a_cycle(ends[last]);
        for (size_t link = first; link != last; link = std::exchange(next[link], none))
            ends[link] = ends[last];
    }
    return ends;
}

} // namespace detail
} // namespace knightwalk
