// One function for each rule that a caller can break. At run time it throws. It is not constexpr, so at
// compile time the diagnostic shows its name, which is why each name is the rule.
#pragma once

#include <knightwalk/board/square.hpp>
#include <knightwalk/chain/whole_weights.hpp>

namespace knightwalk::detail {

[[noreturn]] inline void board_side_must_be_at_least_1(i64 side) {
    reject(message() << "a board's side must be at least 1, not " << side);
}

/// `role` names the square, as in "the start".
[[noreturn]] KNIGHTWALK_DETAIL_COLD inline void
square_must_be_on_the_board(std::string_view role, square where, const region& board) {
    message why;
    why << role << " " << where << " is off the board: it must have a row from " << board.origin.row << " to "
        << board.last().row << " and a column from " << board.origin.column << " to " << board.last().column;
    reject(why);
}

[[noreturn]] inline void start_must_not_be_a_wall(square start) {
    reject(message() << "the start " << start
                     << " is a wall: a piece must start on an open square, a pit or a goal");
}

[[noreturn]] inline void square_can_have_only_one_mark(square where, std::string_view mark,
                                                       std::string_view other) {
    reject(message() << "the square " << where << " is already " << mark << ", so it cannot also be "
                     << other);
}

[[noreturn]] inline void only_one_link_may_leave_a_square(square from) {
    reject(message() << "two links leave " << from << ": a square may have only one");
}

[[noreturn]] inline void link_must_leave_an_open_square(square from, std::string_view mark) {
    reject(message() << "the link from " << from << " leaves " << mark
                     << ": a link must leave an open square");
}

[[noreturn]] inline void link_must_not_end_in_a_wall(square to) {
    reject(message() << "the link to " << to
                     << " ends in a wall: it must end on an open square, a pit or a goal");
}

[[noreturn]] inline void link_that_ends_on_another_needs_set_links(square from, square to) {
    message why;
    why << "a link ends on " << from << ", where the link to " << to << " begins";
    reject(why.advise() << "say whether a piece goes on, with set_links(kw::links::follow), or stays, with "
                           "set_links(kw::links::once)");
}

[[noreturn]] inline void links_that_are_followed_must_not_form_a_cycle(square on) {
    reject(message() << "the links through " << on
                     << " form a cycle, so a piece that follows them never lands");
}

[[noreturn]] inline void map_with_no_open_square_needs_a_legend_that_names_o() {
    reject(
        message() << "the map has no open square, and no legend names its O or o, which would be a pit: name "
                     "it as open or as a pit, as in {.open = \"O\"}");
}

[[noreturn]] inline void map_must_have_a_square() {
    reject(message() << "the map is empty: it must have at least one square");
}

[[noreturn]] inline void map_must_not_be_ragged(i64 row, i64 length, i64 first_length) {
    reject(message() << "the map is ragged: row " << row << " has " << length << " squares, but row 0 has "
                     << first_length);
}

[[noreturn]] inline void map_has_an_unknown_character(char found, square where) {
    message why;
    why << "the map has an unknown character, ";
    if (found >= ' ' && found <= '~')
        why << "'" << std::string_view(&found, 1) << "'";
    else
        why << "byte " << static_cast<unsigned char>(found);
    reject(why << ", at " << where << ": a square is one of . # o * S, or is named in a legend");
}

[[noreturn]] inline void map_may_mark_only_one_start(square first, square second) {
    reject(message() << "the map marks a start at " << first << " and at " << second
                     << ": it may have only one S");
}

[[noreturn]] inline void legend_must_be_printable_ascii(char found) {
    reject(message() << "the legend has the byte " << static_cast<unsigned char>(found)
                     << ": it may name only printable ASCII characters and the space");
}

[[noreturn]] inline void legend_must_give_a_character_one_meaning(char found) {
    reject(message() << "the legend names '" << std::string_view(&found, 1)
                     << "' for two kinds of square: a character may have only one meaning");
}

[[noreturn]] inline void unbounded_board_has_no_sides() {
    reject(message() << "the unbounded board has no sides to measure or wrap");
}

[[noreturn]] inline void unbounded_board_needs_a_start() {
    reject(message() << "the unbounded board needs a start: it cannot answer for every square");
}

[[noreturn]] inline void unbounded_board_needs_a_number_of_moves() {
    reject(
        message() << "the unbounded board needs a number of moves: a question about the whole walk (ever, on "
                     "average, a recurrence) needs a finite board");
}

[[noreturn]] inline void rider_needs_a_bounded_board() {
    reject(message() << "a rider cannot move on the unbounded board: its rays would have no end");
}

[[noreturn]] inline void piece_must_have_a_leap() {
    reject(message() << "the piece has no leaps: it must have at least one");
}

[[noreturn]] inline void weight_must_be_positive(square offset) {
    reject(message() << "a leap's weight must be positive, not 0 as that of " << offset << " is");
}

[[noreturn]] inline void leap_must_be_shorter_than_2_to_the_31(square offset) {
    reject(message() << "the leap " << offset
                     << " is too long: each part must be from -2147483647 to 2147483647");
}

[[noreturn]] inline void compound_must_agree_on_each_weight(square offset) {
    reject(message() << "the leap " << offset
                     << " has two different weights: a compound's parts must agree on it");
}

[[noreturn]] inline void dice_add_up_only_with_other_dice(square offset) {
    message why;
    why << "the dice and the piece that is added to them both have the leap " << offset
        << ", so their union would drop it";
    reject(why.advise() << "to add a number n to a roll, add kw::dice(n, 1)");
}

[[noreturn]] inline void chances_of_a_piece_must_total_1(const ratio& total) {
    message why;
    write_total(why << "the piece's weights are all below 1, so they are chances, but they total ", total);
    reject((why << " and not 1").advise()
           << "add the leap 0,0 for the rest, or write whole weights for proportions");
}

[[noreturn]] inline void paths_need_whole_weights(const bigint& denominator) {
    message why;
    why << "paths count a leap as often as its weight, so weights must be whole, but these have the "
           "denominator ";
    reject(write_value(why, {denominator}));
}

[[noreturn]] KNIGHTWALK_DETAIL_COLD inline void moves_must_be_within_the_table(i64 moves, i64 most) {
    reject(message() << "the number of moves " << moves << " is outside the table: it must be from 0 to "
                     << most);
}

} // namespace knightwalk::detail
