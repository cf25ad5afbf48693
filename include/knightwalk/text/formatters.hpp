// One formatter for std::format and fmt, which differ only in their contexts and their exception.
#pragma once

#include <knightwalk/question/grid.hpp>
#include <knightwalk/text/values.hpp>

namespace knightwalk::detail {

template <class Value, class Error>
class value_formatter {
public:
    template <class Context>
    constexpr auto parse(Context& context) -> decltype(context.begin()) {
        return spec_reader<Error, Context>(context).read(spec_, takes_precision<Value>);
    }

    template <class Context>
    auto format(const Value& value, Context& context) const -> decltype(context.out()) {
        format_spec spec = spec_;
        spec.width = detail::resolved<Error>(spec.width, context);
        spec.precision = detail::resolved<Error>(spec.precision, context);
        auto out = context.out();
        for (const char letter : padded(detail::unpadded_text_of(value, spec), spec))
            *out++ = letter;
        return out;
    }

private:
    format_spec spec_;
};

/// A line for each row, with a space between entries. The specification applies to each entry.
template <class Value, class EntryFormatter>
class grid_formatter {
public:
    template <class Context>
    constexpr auto parse(Context& context) -> decltype(context.begin()) {
        return entry_.parse(context);
    }

    template <class Context>
    auto format(const grid<Value>& answers, Context& context) const -> decltype(context.out()) {
        auto out = context.out();
        i64 written = 0;
        for (const Value& answer : answers) {
            if (written != 0)
                *out++ = written % answers.columns() == 0 ? '\n' : ' ';
            context.advance_to(out);
            out = entry_.format(answer, context);
            ++written;
        }
        return out;
    }

private:
    EntryFormatter entry_;
};

} // namespace knightwalk::detail
