// The options for numbers and formats.
#include "input/read_request.hpp"

#include <limits>

namespace cli {
namespace {

constexpr auto formats = std::to_array<named<output_format>>({{"text", output_format::text},
                                                              {"csv", output_format::csv},
                                                              {"json", output_format::json},
                                                              {"svg", output_format::svg},
                                                              {"c", output_format::c},
                                                              {"dot", output_format::dot}});

constexpr auto element_types = std::to_array<named<element_type>>({
    {"float", float{}},
    {"double", double{}},
    {"fixed8", kw::fixed<8>{}},
    {"fixed16", kw::fixed<16>{}},
    {"fixed32", kw::fixed<32>{}},
    {"fixed64", kw::fixed<64>{}},
    {"uint8", std::uint8_t{}},
    {"uint16", std::uint16_t{}},
    {"uint32", std::uint32_t{}},
    {"uint64", std::uint64_t{}},
    {"int8", std::int8_t{}},
    {"int16", std::int16_t{}},
    {"int32", std::int32_t{}},
    {"int64", std::int64_t{}},
});

element_type parse_element_type(std::string_view name, const question& asked) {
    if (name.ends_with("_t"))
        name.remove_suffix(2);
    const named<element_type> type = parse_keyword(name, element_types, "type");
    if (type.name.find("int") != std::string_view::npos && asked.measure != measure::count &&
        asked.measure != measure::moves)
        reject("only paths and quantiles are whole numbers; choose float or double{}",
               asked.measure == measure::chance ? ", or fixed8, fixed16, fixed32 or fixed64" : "");
    if (type.name.starts_with("fixed") && asked.measure != measure::chance)
        reject("fixed point holds only chances, and {} gives none", asked.name);
    return type.value;
}

} // namespace

void read_output(request& asked) {
    const given_options& given = asked.given;
    constexpr std::uint64_t largest_modulus = std::uint64_t{1} << 63U;
    const auto format = given.keyword("--format", formats, "format").value_or(formats.front());
    if (given.has("--title") && format.name != "svg" && format.name != "dot")
        reject("--title means nothing without --format svg or dot");
    for (const std::string_view option : {"--name", "--type"})
        if (given.has(option) && format.name != "c")
            reject("{} means nothing without --format c", option);

    output_choices& output = asked.output;
    output.format = format.value;
    output.title = given.verbatim("--title").value_or("");
    if (given.has("--exact"))
        output.numbers = number_kind::exact;
    if (const auto digits = given.integer("--digits", 1, std::numeric_limits<int>::max())) {
        output.numbers = number_kind::decimal;
        output.digits = static_cast<int>(*digits);
    }
    if (const auto modulus = given.read(
            "--mod", [](std::string_view value) { return parse_positive(value, largest_modulus); })) {
        output.numbers = number_kind::residue;
        output.modulus = *modulus;
    }

    if (asked.question.verb == verb::recurrence && format.name != "text" && format.name != "json")
        reject("--format {} means nothing for recurrence; choose text or json", format.name);
    if (output.format == output_format::svg && output.numbers == number_kind::residue)
        reject("--mod conflicts with --format svg: a residue has no size to draw");
    if (output.format == output_format::c) {
        if (output.numbers != number_kind::automatic)
            reject("--exact, --digits and --mod conflict with --format c; choose the numbers with --type");
        const auto parse_type = [&](std::string_view name) {
            return parse_element_type(name, asked.question);
        };
        output.element = given.read("--type", parse_type)
                             .value_or(parse_type(asked.question.verb == verb::paths ? "uint64" : "double"));
        output.numbers = number_kind::element;
        output.name = given.read("--name", parse_identifier)
                          .value_or(fmt::format("knightwalk_{}", asked.question.name));
    }
}

} // namespace cli
