// The standard format specification, as far as it applies to the library's values:
// [[fill]align][sign][0][width][.precision][type]
#pragma once

#include <knightwalk/number/decimal.hpp>

namespace knightwalk::detail {

/// A width or a precision: a number, the index of the argument that has it, or neither.
struct spec_count {
    i64 value = -1;
    bool is_argument = false;
};

struct format_spec {
    /// One character, in UTF-8.
    char fill[5] = " ";
    char align = 0;
    char sign = '-';
    bool pads_with_zeros = false;
    spec_count width;
    spec_count precision;
    /// One of "eEfFgG", or 0.
    char type = 0;
};

// These are not constexpr, so a format string that is checked at compile time shows their names.

template <class Error>
[[noreturn]] void width_and_precision_must_be_from_0_to_a_million() {
    fail<Error>(message() << "a width or a precision must be an integer from 0 to " << most_decimal_digits);
}

template <class Error>
[[noreturn]] void format_must_suit_the_value(std::string_view rest, bool is_number) {
    fail<Error>(message() << "cannot format with \"" << rest << "\": this value takes a fill, an alignment"
                          << (is_number ? ", a sign, 0, a width, a precision and one of e, f and g"
                                        : " and a width"));
}

/// `Context` is the parse context of std::format or of fmt, and `Error` its exception.
template <class Error, class Context>
class spec_reader {
public:
    constexpr explicit spec_reader(Context& context)
        : context_(context), rest_(context.begin(), context.end()) {}

    /// Only a number takes a sign, zeros, a precision and a type. Returns where the specification ends.
    constexpr auto read(format_spec& spec, bool is_number) {
        read_fill(spec);
        spec.align = take("<^>");
        if (is_number) {
            if (const char sign = take("+- "))
                spec.sign = sign;
            spec.pads_with_zeros = take("0") != 0;
        }
        if (!rest_.starts_with('0'))
            spec.width = read_count();
        if (is_number && take(".") != 0 && (spec.precision = read_count()).value < 0)
            width_and_precision_must_be_from_0_to_a_million<Error>();
        spec.type = is_number ? take("eEfFgG") : '\0';
        if (!rest_.empty() && !rest_.starts_with('}'))
            format_must_suit_the_value<Error>(rest_.substr(0, rest_.find('}')), is_number);
        return context_.end() - static_cast<std::ptrdiff_t>(rest_.size());
    }

private:
    /// Consumes and returns the next character if it is among `choices`, and else returns 0.
    constexpr char take(std::string_view choices) {
        if (rest_.empty() || choices.find(rest_[0]) == std::string_view::npos)
            return 0;
        const char taken = rest_[0];
        rest_.remove_prefix(1);
        return taken;
    }

    constexpr void read_fill(format_spec& spec) {
        size_t length = 1;
        while (length < smaller(rest_.size(), sizeof spec.fill - 1) && (rest_[length] & 0xc0) == 0x80)
            ++length;
        if (length >= rest_.size() || rest_[0] == '}' || rest_.find_first_of("<^>", length) != length)
            return;
        for (size_t index = 0; index < length; ++index)
            spec.fill[index] = rest_[index];
        rest_.remove_prefix(length);
    }

    constexpr spec_count read_count() {
        const bool is_argument = take("{") != 0;
        i64 value = -1;
        for (char digit = 0; (digit = take("0123456789")) != 0;)
            if ((value = 10 * larger<i64>(value, 0) + (digit - '0')) > most_decimal_digits)
                width_and_precision_must_be_from_0_to_a_million<Error>();
        if (!is_argument)
            return {value};
        if (take("}") == 0)
            width_and_precision_must_be_from_0_to_a_million<Error>();
        if (value < 0)
            return {static_cast<i64>(context_.next_arg_id()), true};
        context_.check_arg_id(static_cast<decltype(context_.next_arg_id())>(value));
        return {value, true};
    }

    Context& context_;
    std::string_view rest_;
};

/// `count` as a number. If it refers to an argument, that is read from the format context.
template <class Error, class Context>
spec_count resolved(spec_count count, Context& context) {
    if (!count.is_argument)
        return count;
    const auto as_count = []<class Given>([[maybe_unused]] Given given) -> i64 {
        if constexpr (word_integer<Given> && !std::same_as<Given, bool> && !std::same_as<Given, char>)
            if (static_cast<u64>(given) <= u64{most_decimal_digits})
                return static_cast<i64>(given);
        width_and_precision_must_be_from_0_to_a_million<Error>();
    };
    auto argument = context.arg(static_cast<unsigned short>(smaller<i64>(count.value, 0xffff)));
    if constexpr (requires { argument.visit(as_count); })
        return {argument.visit(as_count)};
    else
        return {visit_format_arg(as_count, argument)};
}

} // namespace knightwalk::detail
