// The Matrix Market exchange format. Its states are numbered from 1.
#include "errors.hpp"
#include "input/chains/chain_builder.hpp"
#include "input/chains/readers.hpp"
#include "strings.hpp"

namespace cli {
namespace {

struct market_banner {
    bool is_array;
    bool is_pattern;
    bool is_symmetric;
};

market_banner banner_of(const sheet& cells) {
    const text_on_line& banner = cells.comments().front();
    const std::string text = normalised(banner.text);
    const std::vector<std::string_view> words = words_in(text);
    const auto choice = [&](std::size_t index, const std::vector<std::string_view>& allowed) {
        const std::string_view word = index < words.size() ? words[index] : "";
        if (std::ranges::count(allowed, word) == 0)
            cells.fail(banner.line,
                       fmt::format("the header has {} where a chain needs {}", cited(word), one_of(allowed)));
        return word;
    };
    choice(1, {"matrix"});
    const bool is_array = choice(2, {"coordinate", "array"}) == "array";
    const std::string_view field =
        is_array ? choice(3, {"integer", "real"}) : choice(3, {"pattern", "integer", "real"});
    return {is_array, field == "pattern", choice(4, {"general", "symmetric"}) == "symmetric"};
}

/// Checks the size line against the file, and returns the number of states.
std::uint64_t checked_side(const sheet& cells, const market_banner& banner) {
    const sheet_row& size = cells.rows().front();
    const auto side = whole_number(size[0]);
    if (size.size() != (banner.is_array ? 2 : 3) || !side || !is_digits(size[1]) ||
        (!banner.is_array && !is_digits(size[2])))
        cells.fail(size.line(), banner.is_array ? "the size line is: rows columns"
                                                : "the size line is: rows columns entries");
    if (side != whole_number(size[1]))
        cells.fail(size.line(),
                   fmt::format("the matrix is not square: it is {} x {}", *side, *whole_number(size[1])));
    const mpz_class n{std::to_string(*side)};
    const mpz_class declared = !banner.is_array      ? mpz_class{std::to_string(*whole_number(size[2]))}
                               : banner.is_symmetric ? mpz_class{n * (n + 1) / 2}
                                                     : mpz_class{n * n};
    if (declared.get_str() != std::to_string(cells.rows().size() - 1))
        cells.fail(size.line(), fmt::format("the size line promises {} entries, but the file has {}",
                                            declared.get_str(), cells.rows().size() - 1));
    return *side;
}

/// An array lists its entries by columns, and a symmetric one only those from the diagonal down.
void read_array(chain_builder& builder, std::span<const sheet_row> entries, std::uint64_t side,
                bool is_symmetric) {
    state_number row = 0;
    state_number column = 0;
    for (const sheet_row& entry : entries) {
        builder.add_edge(row, column, entry[0], entry.line());
        if (++row == side) {
            ++column;
            row = is_symmetric ? column : 0;
        }
    }
}

} // namespace

chain read_matrix_market(const sheet& cells, const chain_options& options) {
    const market_banner banner = banner_of(cells);
    const std::uint64_t side = checked_side(cells, banner);
    const auto entries = std::span{cells.rows()}.subspan(1);
    const std::size_t width = banner.is_array ? 1 : banner.is_pattern ? 2 : 3;
    for (const sheet_row& entry : entries)
        if (entry.size() != width)
            cells.fail(entry.line(), width == 1   ? "an entry is one number"
                                     : width == 2 ? "an entry is: row column"
                                                  : "an entry is: row column weight");

    chain_options mirrored = options;
    mirrored.undirected = options.undirected || banner.is_symmetric;
    chain_builder builder{cells, mirrored};
    builder.number_states(1, side, cells.rows().front().line());
    if (banner.is_array) {
        read_array(builder, entries, side, banner.is_symmetric);
        return std::move(builder).finish();
    }
    bool has_upper = false;
    bool has_lower = false;
    for (const sheet_row& entry : entries) {
        const state_number row = builder.numbered_state(entry[0], entry.line());
        const state_number column = builder.numbered_state(entry[1], entry.line());
        has_upper = has_upper || row < column;
        has_lower = has_lower || row > column;
        if (banner.is_symmetric && has_upper && has_lower)
            cells.fail(entry.line(),
                       "a symmetric matrix lists one side of its diagonal, but this has entries on both");
        builder.add_edge(row, column, banner.is_pattern ? "1" : entry[2], entry.line());
    }
    return std::move(builder).finish();
}

} // namespace cli
