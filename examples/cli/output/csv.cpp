#include "output/formats.hpp"
#include "output/records.hpp"
#include "system/streams.hpp"

namespace cli {

void print_csv(const request& asked, const answer& given) {
    for (const std::string_view name : coordinate_names(asked))
        emit("{},", name);
    emit_text("value\n");
    std::string line;
    for_each_record(asked, given, [&](const std::vector<std::int64_t>& coordinates, const std::string& text) {
        line.clear();
        for (const std::int64_t coordinate : coordinates)
            line.append(std::to_string(coordinate)).push_back(',');
        emit_text(line.append(text).append("\n"));
    });
}

} // namespace cli
