// A self-contained header for C99 and C++.
#include "errors.hpp"
#include "input/c_names.hpp"
#include "output/caption.hpp"
#include "output/formats.hpp"
#include "output/records.hpp"
#include "system/streams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace cli {
namespace {

/// Goes before a declaration, whose own line stays that of release 1.0 for programs that read the text.
/// Microsoft's compiler gives its standard as _MSVC_LANG.
constexpr std::string_view constexpr_in_cpp =
    "#if defined(__cplusplus) && (__cplusplus >= 201103L || defined(_MSVC_LANG))\nconstexpr\n#endif\n";

/// Gives INFINITY and NAN to a table whose name <stdlib.h> has.
constexpr std::string_view math_without_stdlib = R"c(#if defined(__cplusplus) && defined(__GNUC__)
/* Here <math.h> would declare {}. */
#ifndef INFINITY
#define INFINITY (__builtin_inff())
#endif
#ifndef NAN
#define NAN (__builtin_nanf(""))
#endif
#else
#include <math.h>
#endif

)c";

/// Writes in octal every byte that could end a C comment, nest one, or form a trigraph or an escape, and any
/// byte of `also`.
std::string with_octal_escapes(std::string_view text, std::string_view also) {
    std::string escaped;
    for (const char c : text) {
        const bool is_plain =
            c >= ' ' && c <= '~' && c != '*' && c != '?' && c != '\\' && also.find(c) == also.npos;
        escaped += is_plain ? std::string{c} : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return escaped;
}

/// Quoted for a shell such that it can neither end a C comment, nor nest one, nor form a trigraph.
std::string shell_word(std::string_view word) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view{"_-+=.,:/"}.find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain))
        return std::string{word};
    const auto needs_escape = [](unsigned char c) {
        return std::isprint(c) == 0 || c == '*' || c == '?' || c == '\'';
    };
    if (std::ranges::none_of(word, needs_escape))
        return fmt::format("'{}'", word);
    return fmt::format("$'{}'", with_octal_escapes(word, "'"));
}

std::string in_capitals(std::string name) {
    std::ranges::transform(name, name.begin(),
                           [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    return name;
}

/// The smallest rectangle that holds every layer.
region common_area(const answer& given) {
    kw::square first = given.area(0).origin;
    kw::square last = first;
    for (std::size_t layer = 0; layer < given.layers; ++layer) {
        const region area = given.area(layer);
        const kw::square corner = area.last();
        first = {std::min(first.row, area.origin.row), std::min(first.column, area.origin.column)};
        last = {std::max(last.row, corner.row), std::max(last.column, corner.column)};
    }
    return {first, last.row - first.row + 1, last.column - first.column + 1};
}

class header_printer {
public:
    header_printer(const request& asked, const answer& given)
        : asked_(asked), given_(given), type_(asked.output.element), area_(common_area(given)) {}

    void print_header() const {
        check_size();
        const bool needs_math = !is_all_finite();
        print_comment();
        emit("#ifndef KNIGHTWALK_{0}_H\n#define KNIGHTWALK_{0}_H\n\n", asked_.output.name);
        print_includes(needs_math);
        print_constants();
        if (asked_.is_list())
            print_state_names();
        emit("{}static const {} {}", constexpr_in_cpp, type_.c_name, asked_.output.name);
        if (asked_.is_series())
            emit("[{}]", given_.layers);
        if (asked_.is_list())
            emit("[{}]", area_.rows);
        else if (asked_.is_grid())
            emit("[{}][{}]", area_.rows, area_.columns);
        emit_text(" = ");
        if (asked_.is_series())
            print_series();
        else
            print_layer(0, "");
        emit_text(";\n\n#endif\n");
    }

private:
    static constexpr std::string_view indent_step = "    ";

    [[nodiscard]] bool is_floating() const { return type_.largest == 0; }

    /// Small layers that lie far apart can span a rectangle far larger than the answer.
    void check_size() const {
        const double entries = static_cast<double>(area_.rows) * static_cast<double>(area_.columns) *
                               static_cast<double>(given_.layers);
        if (entries > static_cast<double>(asked_.limits.memory))
            throw past_limit(fmt::format("the table would have {:.3g} entries; ask for fewer moves, or raise "
                                         "--max-memory",
                                         entries));
    }

    /// Also checks, before anything is printed, that every value fits the type.
    [[nodiscard]] bool is_all_finite() const {
        bool all_finite = true;
        for_each_record(asked_, given_, [&](const record& each) {
            const bool is_finite = value{each.text, {}}.is_finite();
            all_finite = all_finite && is_finite;
            if (!is_floating() && (!is_finite || std::stoull(each.text) > type_.largest))
                throw past_limit(fmt::format("{} does not fit in {}; choose {}", each.text, type_.c_name,
                                             is_finite ? "a wider --type" : "--type double"));
        });
        return all_finite;
    }

    void print_includes(bool needs_math) const {
        if (!is_floating())
            emit_text("#include <stdint.h>\n\n");
        else if (needs_math && belongs_to_stdlib_h(asked_.output.name))
            emit(math_without_stdlib, asked_.output.name);
        else if (needs_math)
            emit_text("#include <math.h>\n\n");
    }

    void print_comment() const {
        emit("/* {}.\n *\n", with_octal_escapes(headline(asked_), ""));
        if (asked_.is_series() || asked_.is_grid()) {
            const auto index = [](std::string_view name, std::int64_t first) {
                return first == 0 ? fmt::format("[{}]", name)
                                  : fmt::format("[{} {} {}]", name, first < 0 ? '+' : '-', std::abs(first));
            };
            emit(" * Look up {}{}{}.\n", asked_.output.name,
                 asked_.is_series() ? index("moves", asked_.moves->first) : "",
                 asked_.is_list()   ? "[state]"
                 : asked_.is_grid() ? index("row", area_.origin.row) + index("column", area_.origin.column)
                                    : "");
        }
        if (type_.name.starts_with("fixed"))
            emit(" * An entry is the chance times {}, rounded to nearest.\n", type_.largest);
        emit(" * Made by knightwalk {} with this command:\n *\n *     knightwalk", kw::version);
        for (const std::string& argument : asked_.arguments)
            emit(" {}", shell_word(argument));
        emit_text("\n */\n");
    }

    void print_constants() const {
        const auto define = [prefix = in_capitals(asked_.output.name)](std::string_view name,
                                                                       std::int64_t number) {
            emit("#define {}_{} {}\n", prefix, name, number);
        };
        if (asked_.is_series()) {
            define("FIRST_MOVE", asked_.moves->first);
            define("LAST_MOVE", asked_.moves->last);
        }
        if (asked_.is_list()) {
            define("STATES", area_.rows);
        } else if (asked_.is_grid()) {
            define("ROWS", area_.rows);
            define("COLUMNS", area_.columns);
        }
        if (asked_.is_series() || asked_.is_grid())
            emit_text("\n");
    }

    void print_state_names() const {
        const name_table& states = asked_.chain->states;
        emit("{}static const char *const {}_names[{}] = {{\n", constexpr_in_cpp, asked_.output.name,
             states.size());
        for (state_number state = 0; state < states.size(); ++state)
            emit("{}\"{}\",\n", indent_step, with_octal_escapes(states[state], "\""));
        emit_text("};\n\n");
    }

    /// Floats have enough digits for a compiler to arrive at the same bits.
    [[nodiscard]] std::string literal(std::size_t layer, kw::square square) const {
        std::string text = given_.at(layer, square).exact;
        if (!is_floating())
            return type_.c_name.starts_with('u') ? text + 'u' : text;
        if (text == "inf" || text == "nan")
            return text == "inf" ? "INFINITY" : "NAN";
        const bool looks_whole = text.find_first_of(".e") == std::string::npos;
        if (looks_whole)
            text += ".0";
        if (type_.kind == number_kind::float32)
            text += 'f';
        return text;
    }

    void print_series() const {
        emit_text("{\n");
        for (std::size_t layer = 0; layer < given_.layers; ++layer) {
            emit_text(indent_step);
            print_layer(layer, indent_step);
            emit_text(",\n");
        }
        emit_text("}");
    }

    void print_layer(std::size_t layer, std::string_view indent) const {
        // C promises lines of only 4,095 characters.
        constexpr std::int64_t per_line = 16;
        if (!asked_.is_grid())
            return emit_text(literal(layer, area_.origin));
        emit_text("{\n");
        for (std::int64_t row = 0; row < area_.rows; ++row) {
            if (asked_.is_list()) {
                emit("{}{}{},\n", indent, indent_step, literal(layer, area_.square(row, 0)));
                continue;
            }
            emit("{}{}{{{}", indent, indent_step, literal(layer, area_.square(row, 0)));
            for (std::int64_t column = 1; column < area_.columns; ++column) {
                emit_text(column % per_line == 0 ? fmt::format(",\n{}{} ", indent, indent_step) : ", ");
                emit_text(literal(layer, area_.square(row, column)));
            }
            emit_text("},\n");
        }
        emit("{}}}", indent);
    }

    const request& asked_;
    const answer& given_;
    element_type type_;
    region area_;
};

} // namespace

void print_c_header(const request& asked, const answer& given) {
    header_printer{asked, given}.print_header();
}

} // namespace cli
