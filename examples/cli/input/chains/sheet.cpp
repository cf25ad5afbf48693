#include "input/chains/sheet.hpp"

#include "errors.hpp"
#include "input/chains/weights.hpp"
#include "strings.hpp"

#include <csv.h>

#include <algorithm>
#include <exception>
#include <new>
#include <utility>

namespace cli {
namespace {

/// Takes the first line off the text.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

/// A spreadsheet's #N/A is no comment.
bool is_comment(std::string_view trimmed_line) {
    if (trimmed_line.starts_with('#'))
        return !is_missing_value(trimmed_line.substr(0, trimmed_line.find_first_of(" \t,;")));
    return trimmed_line.starts_with('%') || trimmed_line.starts_with("//");
}

bool has_any(std::string_view text, std::string_view set) {
    return text.find_first_of(set) != std::string_view::npos;
}

/// The line with a letter in place of each quoted part.
std::string outside_quotes(std::string_view line) {
    std::string outside;
    bool is_quoted = false;
    for (const std::string_view part : split<char>(line, "\""))
        outside += std::exchange(is_quoted, !is_quoted) ? "q" : part;
    return outside;
}

/// Tabs that only indent the line, or pad its commas or semicolons, do not count.
bool has_tabs(std::string_view line) {
    const std::string_view inner = trimmed(line);
    if (inner.find(",\t") != std::string_view::npos || inner.find(";\t") != std::string_view::npos)
        return false;
    return has_any(inner, "\t") || (has_any(line, "\t") && !has_any(inner, " ,;"));
}

/// The commas of "a b 0,5" and "0,5 0,5" are decimal, and do not count.
bool has_commas(std::string_view line) {
    const auto words = words_in(line);
    const bool has_room = words.size() > 2 || (words.size() == 2 && read_weight(words.front()));
    return std::ranges::any_of(words, [&](std::string_view word) {
        return has_any(word, ",") &&
               (!has_room || word.starts_with(',') || word.ends_with(',') || !read_weight(word));
    });
}

/// Splits lines into cells with libcsv. It is given one line at a time, so that a fault has a line.
class cell_splitter {
public:
    cell_splitter(char separator, string_list& cells)
        : cells_(cells), is_blank_(separator == blank_separator) {
        csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    }

    cell_splitter(const cell_splitter&) = delete;
    cell_splitter& operator=(const cell_splitter&) = delete;
    ~cell_splitter() { csv_free(&parser_); }

    /// Returns false, and is then of no more use, if a quote is out of place.
    bool split(std::string_view line) {
        if (is_blank_) {
            spaced_ = line;
            std::ranges::replace(spaced_, '\t', ' ');
            line = spaced_;
            if (const std::size_t remark = line.find(" # "); remark < line.find('"'))
                line = line.substr(0, remark);
        }
        const bool is_sound =
            csv_parse(&parser_, line.data(), line.size(), take, nullptr, this) == line.size() &&
            csv_fini(&parser_, take, nullptr, this) == 0;
        if (is_out_of_memory_ || csv_error(&parser_) == CSV_ENOMEM)
            throw std::bad_alloc{};
        return is_sound;
    }

private:
    /// No exception may pass through libcsv.
    static void take(void* text, std::size_t size, void* splitter) noexcept {
        auto& self = *static_cast<cell_splitter*>(splitter);
        try {
            if (text != nullptr)
                self.cells_.push_back({static_cast<const char*>(text), size});
            else if (!self.is_blank_)
                self.cells_.push_back({});
        } catch (const std::bad_alloc&) {
            self.is_out_of_memory_ = true;
        }
    }

    csv_parser parser_{};
    string_list& cells_;
    bool is_blank_;
    bool is_out_of_memory_ = false;
    std::string spaced_;
};

} // namespace

char separator_in(std::string_view text) {
    constexpr std::size_t sample_size = 32;
    std::vector<std::string> sample;
    while (!text.empty() && sample.size() < sample_size)
        if (const std::string_view line = take_line(text);
            !trimmed(line).empty() && !is_comment(trimmed(line)))
            sample.push_back(outside_quotes(line));
    // A title may lack the separator or have another, so most lines decide, or else the last ones.
    const auto is_used = [&](bool (*has)(std::string_view)) {
        const auto count = static_cast<std::size_t>(std::ranges::count_if(sample, has));
        const auto last_ones = std::find_if_not(sample.rbegin(), sample.rend(), has) - sample.rbegin();
        return 2 * count + (last_ones > 0 ? 1 : 0) > sample.size() || last_ones >= 2;
    };
    if (is_used(has_tabs)) {
        const auto has_only_spaces = [](std::string_view line) {
            return !has_any(line, "\t") && has_any(line, " ");
        };
        return std::any_of(std::ranges::find_if(sample, has_tabs), sample.end(), has_only_spaces)
                   ? blank_separator
                   : '\t';
    }
    if (is_used([](std::string_view line) { return has_any(line, ";"); }))
        return ';';
    return is_used(has_commas) ? ',' : blank_separator;
}

std::vector<std::string_view> sheet_row::cells(std::size_t first) const {
    std::vector<std::string_view> found;
    for (std::size_t column = first; column < size_; ++column)
        found.push_back((*this)[column]);
    return found;
}

std::size_t sheet_row::filled() const {
    std::size_t count = 0;
    for (std::size_t column = 0; column < size_; ++column)
        count += (*this)[column].empty() ? 0U : 1U;
    return count;
}

std::string sheet_row::text() const {
    std::vector<std::string_view> words = cells();
    std::erase(words, "");
    return joined(words, " ");
}

sheet_row sheet_row::columns(std::size_t first, std::size_t end) const {
    end = std::min(end, size_);
    first = std::min(first, end);
    return {*cells_, first_ + first, end - first, line_};
}

sheet::sheet(std::string_view text, std::string name, char separator)
    : name_(std::move(name)), separator_(separator) {
    cell_splitter splitter{separator, cells_};
    bool is_at_top = true;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = take_line(text);
        if (is_comment(trimmed(line))) {
            comments_.push_back({number, std::string{trimmed(line)}});
            continue;
        }
        const std::size_t first = cells_.size();
        // A title may have quotes anywhere.
        const bool is_title = is_at_top && line.find(separator) == std::string_view::npos &&
                              has_any(line, " ") && separator != blank_separator && !trimmed(line).empty() &&
                              !line.starts_with('"');
        if (is_title)
            cells_.push_back(trimmed(line));
        else if (!splitter.split(line))
            fail(number,
                 "a quote is out of place; put a whole name in quotes, and double each quote within it");
        if (cells_.size() != first)
            rows_.emplace_back(cells_, first, cells_.size() - first, number);
        is_at_top = is_at_top && cells_.size() - first <= 1;
    }
}

std::string sheet::about(std::size_t line, std::string_view remark) const {
    return fmt::format("{}:{}: {}", printable(name_), line, remark);
}

void sheet::fail(std::size_t line, std::string_view problem) const {
    reject("{}", about(line, problem));
}

} // namespace cli
