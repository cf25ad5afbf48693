// The one writer of C headers, for write_c_header and for the command.
#pragma once

#include <knightwalk/export/c_text.hpp>
#include <knightwalk/version.hpp>

#include <functional>
#include <ostream>
#include <vector>

namespace knightwalk {

/// What a C array can hold: float, double, `fixed` or a built-in integer, or a `maybe_infinite` or a
/// std::optional of one. Infinity is written as INFINITY, and an empty optional as NAN.
template <class T>
concept c_entry = detail::must_be_a_float_a_double_a_fixed_or_a_built_in_integer<T>;

/// One index of an exported array. It runs from 0 to size - 1, and 0 stands for the value `first`.
struct c_axis {
    /// What the index counts, for the header's comment and macros. Only `part` may serve several axes.
    enum class kind { moves, layer, row, column, state, part };

    kind meaning = kind::part;
    std::int64_t first = 0;
    std::size_t size = 0;
};

namespace detail {

/// Has lines of its own, so that the declaration after it begins with `static const` for a script to find.
/// Microsoft's compiler gives its standard as _MSVC_LANG.
inline constexpr std::string_view constexpr_in_cpp =
    "#if defined(__cplusplus) && (__cplusplus >= 201103L || defined(_MSVC_LANG))\nconstexpr\n#endif\n";

/// Defines INFINITY and NAN for an array whose name <stdlib.h> declares, since in C++ <math.h> includes that.
inline std::string math_without_stdlib(const std::string& name) {
    return "#if defined(__cplusplus) && defined(__GNUC__)\n/* Here <math.h> would declare " + name +
           ". */\n"
           "#ifndef INFINITY\n#define INFINITY (__builtin_inff())\n#endif\n"
           "#ifndef NAN\n#define NAN (__builtin_nanf(\"\"))\n#endif\n"
           "#else\n#include <math.h>\n#endif\n\n";
}

} // namespace detail

/// A self-contained header for C99 and C++, with arrays that share their axes.
///
///     kw::c_header header("squares", {{kw::c_axis::kind::state, 0, 10}});
///     header.add_array("", [](std::size_t place) { return place * place; }).write(std::cout);
class c_header {
public:
    /// `name` must be a C identifier that C and C++ leave free. With no axis, an array is a single constant.
    explicit c_header(std::string_view name, std::vector<c_axis> axes = {})
        : name_(name), axes_(std::move(axes)) {
        detail::require_free_c_name(name);
        for (const c_axis& axis : axes_) {
            if (axis.size == 0)
                detail::reject(detail::message()
                               << "there is nothing to export as " << name << ", and C has no empty array");
            if (axis.size > detail::max_i64 / entries_)
                detail::reject(detail::message()
                               << "the axes of " << name << " must span fewer than 2^63 entries");
            const auto is_alike = [&](const c_axis& other) { return other.meaning == axis.meaning; };
            if (axis.meaning != c_axis::kind::part && std::count_if(axes_.begin(), axes_.end(), is_alike) > 1)
                detail::reject(detail::message()
                               << "two axes of " << name << " have one meaning, which only parts may share");
            entries_ *= axis.size;
        }
    }

    /// Adds an array, whose name is the header's and then `suffix`. `entry_at(place)` gives its entries,
    /// counting from 0 with the last axis changing fastest. write() calls `entry_at` twice for each entry.
    template <std::regular_invocable<std::size_t> EntryAt>
        requires c_entry<std::decay_t<std::invoke_result_t<EntryAt&, std::size_t>>>
    c_header& add_array(std::string_view suffix, EntryAt entry_at) {
        using spelling = detail::c_spelling<std::decay_t<std::invoke_result_t<EntryAt&, std::size_t>>>;
        const std::string name = new_name(suffix);
        arrays_.push_back({name, spelling::type(), detail::fixed_scale<typename spelling::number>,
                           [read = std::move(entry_at)](std::size_t place) mutable {
                               return spelling::literal(read(place));
                           }});
        return *this;
    }

    /// Adds an array of strings, such as the names of the states. Its name is the header's and then `suffix`.
    c_header& add_strings(std::string_view suffix, std::vector<std::string> strings) {
        const std::string name = new_name(suffix);
        if (strings.empty())
            detail::reject(detail::message()
                           << "there is no string to export as " << name << ", and C has no empty array");
        string_arrays_.push_back({name, std::move(strings)});
        return *this;
    }

    /// Begins the header's comment with a sentence, which is given without its full stop.
    c_header& set_title(std::string_view title) {
        title_ = title;
        return *this;
    }

    /// Records in the comment the words of the command that makes the header, quoted for a shell.
    c_header& set_command(std::vector<std::string> words) {
        command_ = std::move(words);
        return *this;
    }

    /// Writes the header and flushes the stream. If an entry is an error, nothing is written. A stream that
    /// fails gives a std::runtime_error.
    void write(std::ostream& out) const {
        const std::string included = includes();
        put(out, comment() + "#ifndef KNIGHTWALK_" + name_ + "_H\n#define KNIGHTWALK_" + name_ + "_H\n\n" +
                     included + constants());
        for (const auto& [name, strings] : string_arrays_)
            write_strings(out, name, strings);
        for (const array& each : arrays_)
            write_array(out, each);
        put(out, "#endif\n");
        if (!out.flush())
            detail::fail<std::runtime_error>(detail::message()
                                             << "the header for " << name_ << " could not be written");
    }

private:
    struct array {
        std::string name;
        std::string type;
        std::uint64_t fixed_scale = 0;
        std::function<std::string(std::size_t)> literal_at;
    };

    struct string_array {
        std::string name;
        std::vector<std::string> strings;
    };

    static constexpr std::size_t indent_step = 4;
    /// C promises lines of only 4,095 characters.
    static constexpr std::size_t entries_per_line = 16;

    /// The stream's width and locale play no part.
    static void put(std::ostream& out, std::string_view text) {
        out.write(text.data(), static_cast<std::streamsize>(text.size()));
    }

    [[nodiscard]] std::string new_name(std::string_view suffix) const {
        std::string name = name_ + std::string(suffix);
        detail::require_free_c_name(name);
        const auto has_it = [&](const auto& each) { return each.name == name; };
        if (std::any_of(arrays_.begin(), arrays_.end(), has_it) ||
            std::any_of(string_arrays_.begin(), string_arrays_.end(), has_it))
            detail::reject(detail::message() << "the header already has an array " << name
                                             << ": each must have a suffix of its own");
        return name;
    }

    /// Such as "row", or "part_0" for the first axis that is a part.
    [[nodiscard]] std::string axis_name(std::size_t number) const {
        constexpr const char* names[] = {"moves", "layer", "row", "column", "state"};
        if (axes_[number].meaning != c_axis::kind::part)
            return names[static_cast<std::size_t>(axes_[number].meaning)];
        std::size_t earlier_parts = 0;
        for (std::size_t earlier = 0; earlier != number; ++earlier)
            earlier_parts += axes_[earlier].meaning == c_axis::kind::part ? 1U : 0U;
        return "part_" + std::to_string(earlier_parts);
    }

    [[nodiscard]] std::string comment() const {
        std::string indices;
        for (std::size_t number = 0; number != axes_.size(); ++number) {
            indices += '[' + axis_name(number);
            if (const std::int64_t first = axes_[number].first; first != 0)
                indices += (first < 0 ? " + " : " - ") + std::to_string(detail::magnitude(first));
            indices += ']';
        }
        std::string text = "/* ";
        if (!title_.empty())
            text += detail::with_octal_escapes(title_) + ".\n *\n * ";
        for (const array& each : arrays_) {
            if (!indices.empty())
                text += "Look up " + each.name + indices + ".\n * ";
            if (each.fixed_scale != 0)
                text += "An entry is the chance times " + std::to_string(each.fixed_scale) +
                        ", rounded to nearest.\n * ";
        }
        text += "Made by knightwalk " + std::string(version) +
                (command_.empty() ? "." : " with this command:\n *\n *    ");
        for (const std::string& word : command_)
            text += ' ' + detail::shell_word(word);
        return text + "\n */\n";
    }

    /// The #include lines that the arrays need. It reads every entry, so any error comes before any output.
    [[nodiscard]] std::string includes() const {
        bool needs_stdint = false;
        bool needs_math = false;
        std::string name_of_stdlib;
        for (const array& each : arrays_) {
            needs_stdint = needs_stdint || each.type.ends_with("_t");
            if (detail::belongs_to_stdlib_h(each.name))
                name_of_stdlib = each.name;
            for (std::size_t place = 0; place != entries_; ++place)
                needs_math |= each.literal_at(place).find('N') != std::string::npos; // INFINITY or NAN
        }
        std::string text = needs_stdint ? "#include <stdint.h>\n\n" : "";
        if (needs_math)
            text += name_of_stdlib.empty() ? "#include <math.h>\n\n"
                                           : detail::math_without_stdlib(name_of_stdlib);
        return text;
    }

    /// A macro for the size of each axis, or for its first and last value.
    [[nodiscard]] std::string constants() const {
        std::string text;
        const auto define = [&](const std::string& macro, std::uint64_t bits) {
            const auto value = static_cast<std::int64_t>(bits);
            text += "#define " + detail::in_capitals(name_ + '_' + macro) + ' ';
            const std::string literal = detail::c_spelling<std::int64_t>::literal(value);
            text += literal.starts_with('-') ? '(' + literal + ")\n" : literal + '\n';
        };
        for (std::size_t number = 0; number != axes_.size(); ++number) {
            const auto [meaning, first, size] = axes_[number];
            if (meaning == c_axis::kind::moves || meaning == c_axis::kind::part) {
                const std::string unit = meaning == c_axis::kind::moves ? "move" : axis_name(number);
                define("first_" + unit, static_cast<std::uint64_t>(first));
                define("last_" + unit, static_cast<std::uint64_t>(first) + size - 1);
            } else {
                define(axis_name(number) + 's', size);
            }
        }
        return text.empty() ? text : text + '\n';
    }

    static void write_strings(std::ostream& out, const std::string& name,
                              const std::vector<std::string>& strings) {
        put(out, detail::constexpr_in_cpp);
        put(out, "static const char *const " + name + '[' + std::to_string(strings.size()) + "] = {\n");
        for (const std::string& each : strings)
            put(out, std::string(indent_step, ' ') + '"' + detail::with_octal_escapes(each, "\"") + "\",\n");
        put(out, "};\n\n");
    }

    void write_array(std::ostream& out, const array& written) const {
        put(out, detail::constexpr_in_cpp);
        put(out, "static const " + written.type + ' ' + written.name);
        for (const c_axis& axis : axes_)
            put(out, '[' + std::to_string(axis.size) + ']');
        put(out, " = ");
        std::size_t place = 0;
        write_entries(out, written, 0, place);
        put(out, ";\n\n");
    }

    /// Writes the entries from `place` on for the axes from `depth` on, and moves `place` past them. Those
    /// along the last axis share lines if it is a column or a part.
    void write_entries(std::ostream& out, const array& written, std::size_t depth, std::size_t& place) const {
        if (depth == axes_.size())
            return put(out, written.literal_at(place++));
        const c_axis& axis = axes_[depth];
        const bool shares_lines = depth + 1 == axes_.size() && (axis.meaning == c_axis::kind::column ||
                                                                axis.meaning == c_axis::kind::part);
        const std::string new_line = '\n' + std::string(indent_step * depth, ' ');
        put(out, "{");
        for (std::size_t index = 0; index != axis.size; ++index) {
            if (!shares_lines)
                put(out, new_line + std::string(indent_step, ' '));
            else if (index != 0)
                put(out, index % entries_per_line == 0 ? ',' + new_line + ' ' : ", ");
            write_entries(out, written, depth + 1, place);
            put(out, shares_lines ? "" : ",");
        }
        put(out, shares_lines ? "}" : new_line + '}');
    }

    std::string name_;
    std::vector<c_axis> axes_;
    std::size_t entries_ = 1;
    std::vector<array> arrays_;
    std::vector<string_array> string_arrays_;
    std::string title_;
    std::vector<std::string> command_;
};

} // namespace knightwalk
