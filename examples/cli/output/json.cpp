#include "output/formats.hpp"
#include "output/records.hpp"
#include "system/streams.hpp"

#include <nlohmann/json.hpp>

namespace cli {
namespace {

using json = nlohmann::ordered_json;

/// Whether the integer survives in a double, where many readers hold a JSON number.
bool is_safe(std::int64_t integer) {
    constexpr std::int64_t largest = (std::int64_t{1} << 53U) - 1;
    return integer >= -largest && integer <= largest;
}

json lossless(std::int64_t integer) {
    return is_safe(integer) ? json(integer) : json(std::to_string(integer));
}

json json_of(kw::square square) {
    return {{"row", lossless(square.row)}, {"column", lossless(square.column)}};
}

json json_of(const board_link& link) {
    return {{"from", json_of(link.from)}, {"to", json_of(link.to)}};
}

json json_of(const weighted_leap& leap) {
    return {{"rows", leap.rows}, {"columns", leap.columns}, {"weight", leap.weight.get_str()}};
}

json json_of(const place_values::entry& given) {
    return {{"where", given.where.names().front()}, {"value", given.value.get_str()}};
}

template <class Item>
void add_list(json& object, const char* key, const std::vector<Item>& items) {
    for (const Item& item : items)
        object[key].push_back(json_of(item));
}

/// Adds those of the flags that were given.
void add_flags(json& object, const request& asked, std::initializer_list<std::string> flags) {
    for (const std::string& flag : flags)
        if (asked.given.has("--" + flag))
            object[flag] = true;
}

json board_of(const request& asked) {
    const kw::board& board = asked.walk->board();
    const description& described = asked.described;
    json result = board.is_bounded()
                      ? json{{"rows", lossless(board.rows())}, {"columns", lossless(board.columns())}}
                      : json{{"unbounded", true}};
    result["wrap"] = described.wrap;
    if (const auto& map = described.map)
        result["map"] = {{"file", map->name}, {"title", map->title}, {"rows", map->rows}};
    add_list(result, "walls", described.walls);
    add_list(result, "pits", described.pits);
    add_list(result, "goals", described.goals);
    add_list(result, "links", described.links);
    if (!described.link_rule.empty())
        result["link_rule"] = described.link_rule;
    return result;
}

json chain_of(const request& asked) {
    json result{{"file", asked.chain->file},
                {"states", asked.chain->states.size()},
                {"pits", asked.given.texts("--pit")},
                {"goals", asked.given.texts("--goal")}};
    add_flags(result, asked, {"absorbing", "undirected", "transpose", "rescale", "maximize", "minimize"});
    for (const char* const option : {"columns", "labels", "names"})
        if (const auto text = asked.given.verbatim(std::string{"--"} + option))
            result[option] = *text;
    if (asked.given.has("--rewards"))
        result["rewards"] = asked.given.texts("--rewards");
    return result;
}

json place_of(const request& asked, kw::square square) {
    return asked.chain ? json{{"state", asked.chain->states[state_at(square)]}} : json_of(square);
}

json question_of(const request& asked) {
    json result{{"name", asked.question.name}};
    if (asked.chain) {
        result["chain"] = chain_of(asked);
    } else {
        result["board"] = board_of(asked);
        if (asked.described.leaps.empty())
            result["piece"] = asked.described.piece;
        add_list(result, "leaps", asked.described.leaps);
        result["edge"] = asked.described.edge;
    }
    if (asked.is_start_random)
        add_list(result, "start", asked.starts.entries());
    else
        result["start"] = asked.start ? place_of(asked, *asked.start) : json("all");
    if (asked.at)
        result["at"] = asked.at->single() ? place_of(asked, *asked.at->single()) : json(asked.at->names());
    add_list(result, "rewards", asked.rewards.entries());
    add_list(result, "arrival_rewards", asked.arrival_rewards.entries());
    if (asked.discount)
        result["discount"] = asked.discount->get_str();
    if (asked.level)
        result["level"] = asked.level->get_str();
    if (asked.given_goal)
        result["given"] = "goal";
    if (asked.is_series())
        result["moves"] = {{"first", lossless(asked.moves->first)}, {"last", lossless(asked.moves->last)}};
    else if (asked.moves)
        result["moves"] = lossless(asked.moves->first);
    add_flags(result, asked, {"leaving", "cumulative", "variance"});
    return result;
}

json numbers_of(const request& asked, const answer& given) {
    if (given.numbers == number_kind::residue)
        return {{"kind", "residue"}, {"modulus", std::to_string(asked.output.modulus)}};
    if (given.numbers == number_kind::decimal)
        return {{"kind", "decimal"}, {"digits", asked.output.digits.value_or(usual_digits)}};
    return {{"kind", "exact"}};
}

/// On one line. Bytes of a file name that are not UTF-8 become U+FFFD.
std::string line_of(const json& item) {
    return item.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// Prints the document as far as its last member, which may be too large to build in memory.
void open_document(const request& asked, std::string_view last_key) {
    emit("{{\n  \"knightwalk\": {},\n  \"arguments\": {},\n  \"question\": {},\n  \"{}\": ",
         line_of(kw::version), line_of(asked.given.arguments), line_of(question_of(asked)), last_key);
}

} // namespace

void print_json(const request& asked, const answer& given) {
    open_document(asked, "numbers");
    emit("{},\n", line_of(numbers_of(asked, given)));
    const auto names = coordinate_names(asked);
    if (!asked.is_series() && !asked.is_grid())
        return emit("  \"value\": {}\n}}\n", line_of(given.at(0, *asked.start).exact_or_decimal()));
    emit_text("  \"values\": [");
    // A record is put together as text, since a json object for each would triple the time.
    std::string line = "\n    {";
    for_each_record(asked, given, [&](const record& each) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::string_view quote = is_safe(each.coordinates[i]) ? "" : "\"";
            line.append("\"").append(names[i]).append("\":");
            line.append(quote).append(std::to_string(each.coordinates[i])).append(quote).append(",");
        }
        if (each.state)
            line.append("\"state\":").append(line_of(*each.state)).append(",");
        line.append("\"value\":\"").append(each.text).append("\"");
        if (asked.has_actions())
            line.append(",\"action\":").append(each.action.empty() ? "null" : line_of(each.action));
        emit_text(line.append("}"));
        line = ",\n    {";
    });
    emit_text("\n  ]\n}\n");
}

void print_json_recurrence(const request& asked, const recurrence_answer& given) {
    json result{{"order", given.coefficients.size()},
                {"coefficients", given.coefficients},
                {"holds_from", given.holds_from},
                {"numerator", given.numerator},
                {"denominator", given.denominator}};
    if (!given.growth_rate.empty())
        result["growth_rate"] = given.growth_rate;
    open_document(asked, "recurrence");
    emit("{}\n}}\n", line_of(result));
}

} // namespace cli
