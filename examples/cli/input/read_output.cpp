#include "input/read_output.hpp"

#include <limits>

namespace cli {
namespace {

constexpr auto formats = std::to_array<named<output_format>>({{"text", output_format::text},
                                                              {"csv", output_format::csv},
                                                              {"json", output_format::json},
                                                              {"svg", output_format::svg},
                                                              {"c", output_format::c},
                                                              {"dot", output_format::dot}});

constexpr auto element_types = std::to_array<element_type>({
    {"float", "float", number_kind::float32},
    {"double", "double", number_kind::float64},
    {"fixed8", "uint8_t", number_kind::fixed8, UINT8_MAX},
    {"fixed16", "uint16_t", number_kind::fixed16, UINT16_MAX},
    {"fixed32", "uint32_t", number_kind::fixed32, UINT32_MAX},
    {"fixed64", "uint64_t", number_kind::fixed64, UINT64_MAX},
    {"uint8", "uint8_t", number_kind::integer, UINT8_MAX},
    {"uint16", "uint16_t", number_kind::integer, UINT16_MAX},
    {"uint32", "uint32_t", number_kind::integer, UINT32_MAX},
    {"uint64", "uint64_t", number_kind::integer, UINT64_MAX},
    {"int8", "int8_t", number_kind::integer, INT8_MAX},
    {"int16", "int16_t", number_kind::integer, INT16_MAX},
    {"int32", "int32_t", number_kind::integer, INT32_MAX},
    {"int64", "int64_t", number_kind::integer, INT64_MAX},
});

element_type parse_element_type(std::string_view name, const question& asked) {
    if (name.ends_with("_t"))
        name.remove_suffix(2);
    const element_type type = parse_choice(name, element_types, "type");
    if (type.kind == number_kind::integer && asked.measure != measure::count &&
        asked.measure != measure::moves)
        reject("only paths and quantiles are whole numbers; choose float or double{}",
               asked.measure == measure::chance ? ", or fixed8, fixed16, fixed32 or fixed64" : "");
    if (type.name.starts_with("fixed") && asked.measure != measure::chance)
        reject("fixed point holds only chances, and {} gives none", asked.name);
    return type;
}

} // namespace

output_choices read_output(const given_options& given, const question& asked) {
    constexpr std::uint64_t largest_modulus = std::uint64_t{1} << 63U;
    const auto format = given.choice("--format", formats, "format").value_or(formats.front());
    if (given.has("--title") && format.name != "svg" && format.name != "dot")
        reject("--title means nothing without --format svg or dot");
    for (const std::string_view option : {"--name", "--type"})
        if (given.has(option) && format.name != "c")
            reject("{} means nothing without --format c", option);

    output_choices output;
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

    if (asked.verb == verb::recurrence && format.name != "text" && format.name != "json")
        reject("--format {} means nothing for recurrence; choose text or json", format.name);
    if (output.format == output_format::svg && output.numbers == number_kind::residue)
        reject("--mod conflicts with --format svg: a residue has no size to draw");
    if (output.format == output_format::c) {
        if (output.numbers != number_kind::automatic)
            reject("--exact, --digits and --mod conflict with --format c; choose the numbers with --type");
        const auto parse_type = [&](std::string_view name) { return parse_element_type(name, asked); };
        output.element = given.read("--type", parse_type)
                             .value_or(parse_type(asked.verb == verb::paths ? "uint64" : "double"));
        output.numbers = output.element.kind;
        output.name =
            given.read("--name", parse_identifier).value_or(fmt::format("knightwalk_{}", asked.name));
    }
    return output;
}

} // namespace cli
