#include "output/formats.hpp"
#include "output/records.hpp"
#include "system/streams.hpp"

namespace cli {

void print_csv(const request& asked, const answer& given) {
    const auto print_row = [](const auto& coordinates, std::string_view last) {
        for (const auto& coordinate : coordinates)
            emit("{},", coordinate);
        emit("{}\n", last);
    };
    print_row(coordinate_names(asked), "value");
    for_each_record(asked, given, print_row);
}

} // namespace cli
