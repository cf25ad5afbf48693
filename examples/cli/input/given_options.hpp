#pragma once

#include "errors.hpp"
#include "input/keywords.hpp"
#include "input/numbers.hpp"
#include "input/text_file.hpp"
#include "questions.hpp"
#include "strings.hpp"

#include <functional>
#include <map>
#include <optional>
#include <type_traits>

namespace cli {

struct given_value {
    std::string text;
    std::string place; ///< NAME:LINE in a config file; empty on the command line.
};

/// A question and the text of its options. An error in reading one names the option and its value.
struct given_options {
    std::vector<std::string> arguments;
    cli::question question;
    /// By the option's name: "--moves", or N, K, ROW and COLUMN in the classic form. Each means something for
    /// the question, and only those that may be repeated have several values.
    std::map<std::string, std::vector<given_value>, std::less<>> values;

    [[nodiscard]] bool has(std::string_view name) const { return values.contains(name); }

    void for_each(std::string_view name, const std::function<void(std::string_view)>& take) const {
        if (!has(name))
            return;
        for (const auto& [value, place] : values.find(name)->second) {
            try {
                take(value);
            } catch (const std::invalid_argument& error) {
                reject("{}{}{} {}: {}", place, place.empty() ? "" : ": ", name, cited(value), error.what());
            }
        }
    }

    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const {
        std::vector<std::string> all;
        for_each(name, [&](std::string_view value) { all.emplace_back(value); });
        return all;
    }

    template <class Parse>
    auto read(std::string_view name, Parse parse) const {
        std::optional<std::invoke_result_t<Parse, std::string_view>> found;
        for_each(name, [&](std::string_view value) { found.emplace(parse(value)); });
        return found;
    }

    [[nodiscard]] std::optional<std::string> verbatim(std::string_view name) const {
        return read(name, [](std::string_view value) { return std::string{value}; });
    }

    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                                      std::int64_t most = INT64_MAX) const {
        return read(name, [=](std::string_view value) { return parse_integer(value, least, most); });
    }

    /// The encoding of the files that options name.
    [[nodiscard]] std::string encoding() const {
        return read("--encoding", parse_encoding).value_or(usual_encoding);
    }

    auto keyword(std::string_view name, const auto& entries, std::string_view kind) const {
        return read(name, [&](std::string_view value) { return parse_keyword(value, entries, kind); });
    }
};

} // namespace cli
