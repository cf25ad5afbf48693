#include "input/values.hpp"

#include "errors.hpp"
#include "strings.hpp"

#include <knightwalk/export.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

namespace cli {
namespace {

std::pair<std::string_view, std::string_view> split_pair(std::string_view text, std::string_view rule) {
    text = trimmed(text);
    if (text.starts_with('(') && text.ends_with(')'))
        text = text.substr(1, text.size() - 2);
    const auto parts = split<char>(text, ",");
    if (parts.size() != 2)
        reject("{}", rule);
    return {parts.front(), parts.back()};
}

std::pair<std::int64_t, std::int64_t> parse_pair(std::string_view text, std::string_view rule) {
    const auto [first, second] = split_pair(text, rule);
    return {parse_integer(first), parse_integer(second)};
}

/// The ends of A..B, which are both A if there is no B.
std::pair<std::string_view, std::string_view> split_range(std::string_view text, std::string_view rule) {
    const auto ends = split<char>(text, "..");
    const auto is_open = [](std::string_view end) { return trimmed(end).empty() || end.starts_with('.'); };
    if (ends.size() > 2 || std::ranges::any_of(ends, is_open))
        reject("{}", rule);
    return {trimmed(ends.front()), trimmed(ends.back())};
}

bool is_chess_name(std::string_view name) {
    return !name.empty() && name.front() >= 'a' && name.front() <= 'z' && is_digits(name.substr(1));
}

kw::square parse_chess_name(std::string_view name, const kw::board& board) {
    if (!board.is_bounded())
        reject("the unbounded board has no chess names; write ROW,COLUMN");
    const std::int64_t column = name.front() - 'a';
    const std::int64_t rank = parse_integer(name.substr(1));
    if (rank < 1 || rank > board.rows() || column >= board.columns())
        reject("{} is off the {} x {} board", cited(name), board.rows(), board.columns());
    return {board.rows() - rank, column};
}

/// The first and the last corner of a range.
std::pair<kw::square, kw::square> parse_corners(std::string_view text, const kw::board& board) {
    constexpr std::string_view rule = "a range is like 0,100..105 or 2..4,0..1 or a1..h1";
    if (text.find(',') == std::string_view::npos) {
        const auto [first, last] = split_range(text, rule);
        if (!is_chess_name(first) || !is_chess_name(last))
            reject("{}", rule);
        const kw::square a = parse_chess_name(first, board);
        const kw::square b = parse_chess_name(last, board);
        return {{std::min(a.row, b.row), std::min(a.column, b.column)},
                {std::max(a.row, b.row), std::max(a.column, b.column)}};
    }
    const auto parse_span = [&](std::string_view span) {
        // No walk can name a square beyond these, and a range between them has a length that fits.
        constexpr std::int64_t lowest = -1'000'000'000'000'000'000;
        const auto [first_text, last_text] = split_range(span, rule);
        const std::int64_t least = board.is_bounded() ? 0 : lowest;
        const std::int64_t most = board.is_bounded() ? INT64_MAX - 1 : -lowest;
        const std::pair ends{parse_integer(first_text, least, most), parse_integer(last_text, least, most)};
        if (ends.first > ends.second)
            reject("a range runs upwards; write {}..{}", ends.second, ends.first);
        return ends;
    };
    const auto [rows_text, columns_text] = split_pair(text, rule);
    const auto rows = parse_span(rows_text);
    const auto columns = parse_span(columns_text);
    return {{rows.first, columns.first}, {rows.second, columns.second}};
}

/// Empty unless the text is like d6 or 2d6.
std::optional<kw::piece> dice_in(std::string_view text) {
    const auto parts = split<char>(trimmed(text), "d");
    if (parts.size() != 2 || !is_digits(parts.back()) || !(parts.front().empty() || is_digits(parts.front())))
        return std::nullopt;
    return kw::dice(parts.front().empty() ? 1 : parse_integer(parts.front()), parse_integer(parts.back()));
}

/// The dice with `modifier` added to each total.
kw::piece modified(const kw::piece& dice, std::int64_t modifier) {
    std::vector<kw::long_weight_leap> leaps;
    kw::walk{kw::board::unbounded(), dice}.moves({0, 0}, [&](kw::square total, const kw::long_weight& rolls) {
        leaps.push_back({0, total.column + modifier, rolls});
    });
    return kw::piece{std::span<const kw::long_weight_leap>{leaps}};
}

/// Whether the text is dice or numbers, with a minus between each two, like d6, 3 or d20-1.
bool is_roll(std::string_view text) {
    return std::ranges::all_of(split<char>(text, "-"), [](std::string_view term) {
        return is_digits(trimmed(term)) || dice_in(term);
    });
}

kw::piece parse_simple_piece(std::string_view text) {
    if (text.find(',') != std::string_view::npos) {
        const auto [a, b] = parse_pair(text, "a leaper is A,B, like 1,4");
        return kw::leaper(a, b);
    }
    constexpr auto pieces = std::to_array<named<kw::piece (*)()>>({{"knight", kw::knight},
                                                                   {"king", kw::king},
                                                                   {"wazir", kw::wazir},
                                                                   {"ferz", kw::ferz},
                                                                   {"camel", kw::camel},
                                                                   {"zebra", kw::zebra},
                                                                   {"giraffe", kw::giraffe},
                                                                   {"rook", kw::rook},
                                                                   {"bishop", kw::bishop},
                                                                   {"queen", kw::queen},
                                                                   {"nightrider", kw::nightrider}});
    return parse_keyword(text, pieces, "piece").value();
}

} // namespace

kw::board parse_board(std::string_view text) {
    const std::string size = normalised(text);
    if (size == "unbounded")
        return kw::board::unbounded();
    const auto sides = split<char>(size, "x");
    if (sides.size() > 2 || size.find_first_of("0123456789") == std::string::npos)
        reject("a board is N, ROWSxCOLUMNS or unbounded");
    return kw::board{parse_integer(sides.front(), 1), parse_integer(sides.back(), 1)};
}

kw::square parse_square(std::string_view text, const kw::board& board) {
    const std::string name = normalised(text);
    if (is_chess_name(name))
        return parse_chess_name(name, board);
    if (name.find("..") != std::string::npos)
        reject("only one square makes sense here, not a range");
    const auto [row, column] = parse_pair(name, "a square is ROW,COLUMN, like 2,3, or a chess name, like e4");
    return {row, column};
}

region parse_squares(std::string_view text, const kw::board& board) {
    if (text.find("..") == std::string_view::npos)
        return {parse_square(text, board)};
    const auto [first, last] = parse_corners(normalised(text), board);
    if (!board.contains(last))
        reject("{} is off the {} x {} board", name_of(last), board.rows(), board.columns());
    return {first, last.row - first.row + 1, last.column - first.column + 1};
}

link_range parse_link(std::string_view text, const kw::board& board) {
    const auto ends = split<char>(text, ":");
    if (ends.size() != 2)
        reject("a link is FROM:TO, like 0,3:2,5");
    return {parse_squares(ends.front(), board), parse_square(ends.back(), board)};
}

move_counts parse_moves(std::string_view text) {
    constexpr std::string_view rule = "the moves are one count, like 30, or a series, like 0..30";
    const auto dash = text.find('-');
    if (dash != 0 && dash != std::string_view::npos &&
        text.find_first_not_of("0123456789- ") == std::string_view::npos)
        reject("{}", rule);
    const auto [first, last] = split_range(text, rule);
    const move_counts moves{parse_integer(first, 0), parse_integer(last, 0),
                            text.find("..") != std::string_view::npos};
    if (moves.first > moves.last)
        reject("a series runs upwards; write {}..{}", moves.last, moves.first);
    return moves;
}

weighted_leap parse_leap(std::string_view text) {
    constexpr std::string_view rule = "a leap is ROWS,COLUMNS or ROWS,COLUMNS:WEIGHT, like -1,2 or 0,1:1/3";
    const auto parts = split<char>(text, ":");
    if (parts.size() > 2)
        reject("{}", rule);
    const auto [rows, columns] = parse_pair(parts.front(), rule);
    return {rows, columns, parts.size() == 2 ? parse_weight(parts.back()) : mpq_class{1}};
}

kw::piece parse_piece(std::string_view text) {
    constexpr std::int64_t largest_modifier = 1'000'000;
    const std::string name = normalised(text);
    const std::vector<std::string_view> parts = split<char>(name, "+");
    const bool may_have_numbers = name.find('d') != std::string::npos && std::ranges::all_of(parts, is_roll);
    // Dice add up wherever they stand, and only their total joins the other pieces.
    std::optional<kw::piece> dice;
    std::optional<kw::piece> others;
    std::int64_t modifier = 0;
    const auto add = [](std::optional<kw::piece>& sum, const kw::piece& added) {
        sum = sum ? *sum + added : added;
    };
    for (const std::string_view part : parts) {
        const auto terms = may_have_numbers ? split<char>(part, "-") : std::vector{part};
        for (std::size_t i = 0; i < terms.size(); ++i) {
            if (may_have_numbers && is_digits(trimmed(terms[i])))
                modifier += (i == 0 ? 1 : -1) * parse_integer(terms[i], 0, largest_modifier);
            else if (i != 0)
                reject("only a number can be taken from a roll; write its totals with --leap");
            else if (const auto die = dice_in(terms[i]))
                add(dice, *die);
            else
                add(others, parse_simple_piece(part));
        }
    }
    if (!others)
        return modifier == 0 ? *dice : modified(*dice, modifier);
    return with_advice("add a number to a roll as in 2d6+3, or write the moves with --leap",
                       [&] { return dice ? *dice + *others : *others; });
}

std::string parse_identifier(std::string_view text) {
    with_advice("choose another", [&] { return kw::c_header{text}; });
    return std::string{text};
}

} // namespace cli
