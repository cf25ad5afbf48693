// Sorts the words of a command line into a question and its options. Their values are read elsewhere.
#pragma once

#include "questions.hpp"

#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace cli {

struct command_line {
    std::vector<std::string> arguments;
    cli::question question;
    /// The options that were given, by name: "--moves", or N, K, ROW and COLUMN in the classic form.
    /// Each means something for the question, and only those that may be repeated have several values.
    std::map<std::string, std::vector<std::string>, std::less<>> options;
};

/// What --help or --version prints.
struct information {
    std::string text;
};

std::variant<command_line, information> parse_command_line(const std::vector<std::string>& arguments);

} // namespace cli
