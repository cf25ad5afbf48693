// Options from a file.
#include "input/config_file.hpp"
#include "fuzz.hpp"
#include "input/text_file.hpp"

void check(std::string_view input) {
    try {
        for (const cli::config_entry& entry : cli::parse_config(cli::decode_text(input, "game"), "game"))
            for (const std::string& value : entry.values)
                require(!value.empty() && value.find('\n') == std::string::npos,
                        "a value is text on one line");
    } catch (const std::invalid_argument& error) {
        require(line_in(error, "game") <= input.size() + 1, "the line is in the file");
    }
}
