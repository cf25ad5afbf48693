// Sorts the words of a command line into a question and its options. Their values are read elsewhere.
#pragma once

#include "questions.hpp"

#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace cli {

struct given_value {
    std::string text;
    std::string place; ///< NAME:LINE in a config file; empty on the command line.
};

using given_values = std::map<std::string, std::vector<given_value>, std::less<>>;

struct command_line {
    std::vector<std::string> arguments;
    cli::question question;
    /// The options that were given, by name: "--moves", or N, K, ROW and COLUMN in the classic form.
    /// Each means something for the question, and only those that may be repeated have several values.
    given_values options;
};

/// What --help or --version prints.
struct information {
    std::string text;
};

/// Says that there is no such option, and which may have been meant.
std::string unknown_option(std::string_view word);

std::variant<command_line, information> parse_command_line(const std::vector<std::string>& arguments);

} // namespace cli
