#include "input/chains/chain_builder.hpp"

#include "errors.hpp"
#include "input/chains/weights.hpp"
#include "input/files.hpp"
#include "strings.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace cli {
namespace {

enum class total_is { one, one_but_for_rounding, wrong };

/// Adds up the chances of one state after another.
class row_total {
public:
    row_total(const chain& source, const std::vector<double>& roundings)
        : chain_(source), roundings_(roundings) {}

    /// A state with no move stays put, which counts as a total of 1.
    total_is of(std::span<const transition> row) {
        // Thousands of unrelated denominators would make the sum take quadratic time.
        constexpr std::size_t most_limbs = 2048;
        sum_ = 0;
        double rounding = 0;
        for (const transition& move : row) {
            sum_ += chain_.weights[move.weight];
            rounding += roundings_[move.weight];
            if (mpz_size(sum_.get_den_mpz_t()) > most_limbs)
                throw past_limit(
                    fmt::format("{}: the chances of one state have too long a common denominator to "
                                "add up; --rescale skips that check",
                                printable(chain_.file)));
        }
        if (sum_ == 1 || sum_ == 0)
            return total_is::one;
        // The slack is for the error of the doubles themselves.
        constexpr double slack = 1 + 1e-9;
        miss_ = abs(sum_ - 1);
        return miss_ < most_miss_ && rounding > 0 && miss_.get_d() <= rounding * slack
                   ? total_is::one_but_for_rounding
                   : total_is::wrong;
    }

    /// The last total, for a message.
    [[nodiscard]] std::string text() const {
        const std::string digits = fmt::format("{:.12g}", sum_.get_d());
        return digits != "1" ? digits : fmt::format("1 {} {:.2g}", sum_ < 1 ? '-' : '+', miss_.get_d());
    }

private:
    const chain& chain_;
    const std::vector<double>& roundings_;
    mpq_class most_miss_{1, 100};
    mpq_class sum_;
    mpq_class miss_;
};

void drop_zero_weights(transition_table& table, const std::vector<mpq_class>& weights) {
    std::size_t kept = 0;
    std::size_t next = 0;
    for (std::size_t& bound : table.bounds) {
        for (; next < bound; ++next)
            if (sgn(weights[table.transitions[next].weight]) != 0)
                table.transitions[kept++] = table.transitions[next];
        bound = kept;
    }
    table.transitions.resize(kept);
}

} // namespace

chain_builder::chain_builder(const sheet& cells, const chain_options& options)
    : cells_(cells), options_(options) {
    chain_.file = cells.name();
}

state_number chain_builder::state_named(std::string_view name, std::size_t line) {
    if (name.empty())
        cells_.fail(line, "a state has no name");
    return chain_.states.add(name);
}

void chain_builder::number_states(std::uint64_t first, std::uint64_t count, std::size_t line) {
    if (count > options_.max_memory / memory_per_place)
        throw past_limit(cells_.about(
            line, fmt::format("{} states are more than the memory limit allows; raise it with --max-memory",
                              count)));
    first_number_ = first;
    for (std::uint64_t i = 0; i < count; ++i)
        chain_.states.add(std::to_string(first + i));
}

state_number chain_builder::numbered_state(std::string_view text, std::size_t line) const {
    const auto number = whole_number(text);
    if (!number || *number < first_number_ || *number - first_number_ >= chain_.states.size())
        cells_.fail(line, fmt::format("{} is not a state: the file has {}, numbered from {}", cited(text),
                                      chain_.states.size(), first_number_));
    return static_cast<state_number>(*number - first_number_);
}

void chain_builder::add_weight(std::string_view text, std::size_t line) {
    std::optional<written_weight> weight = read_weight(text);
    if (!weight)
        cells_.fail(line,
                    fmt::format("the weight {} is not a number; write one like 3, 0.25, 2.5e-3, 1/4 or 25%",
                                cited(text)));
    if (sgn(weight->value) < 0)
        cells_.fail(
            line,
            fmt::format("the weight {} is negative; weights are counts or chances, and not the rates of a "
                        "chain in continuous time",
                        cited(text)));
    // Where a point is always the decimal mark, cells are not separated by semicolons.
    if (weight->may_be_grouped && !grouped_ && (weight->mark == ',' || cells_.separator() == ';'))
        grouped_ = {line, std::string{text}};
    if (!weight->may_be_grouped && weight->mark != 0 &&
        decimal_marks_.find(weight->mark) == std::string::npos)
        decimal_marks_ += weight->mark;
    chain_.has_counts = chain_.has_counts && weight->value.get_den() == 1;
    chain_.written_weights.push_back(text);
    roundings_.push_back(weight->rounding);
    chain_.weights.push_back(std::move(weight->value));
}

std::uint32_t chain_builder::weight_index(std::string_view text, std::size_t line) {
    std::uint32_t& recent = recent_weights_[std::hash<std::string_view>{}(text) % recent_weights_.size()];
    if (recent < chain_.weights.size() && chain_.written_weights[recent] == text)
        return recent;
    if (chain_.weights.size() == UINT32_MAX)
        throw past_limit(cells_.about(line, "a chain may have at most 2^32 - 1 weights"));
    recent = static_cast<std::uint32_t>(chain_.weights.size());
    add_weight(text, line);
    return recent;
}

void chain_builder::add_edge(state_number from, state_number to, std::string_view weight, std::size_t line) {
    if (weight.empty() || weight == "0")
        return;
    const std::uint32_t index = weight_index(weight, line);
    if (options_.transpose)
        std::swap(from, to);
    edges_.push_back({from, {to, index}, line});
    if (options_.undirected && from != to)
        edges_.push_back({to, {from, index}, line});
}

void chain_builder::sort_numbered_states() {
    std::vector<std::pair<std::uint64_t, state_number>> order;
    std::optional<state_number> missing;
    bool is_respelt = false;
    for (state_number state = 0; state < chain_.states.size(); ++state) {
        const std::string_view name = chain_.states[state];
        if (const auto number = state_number_in(name))
            order.emplace_back(*number, state);
        else if (is_missing_value(name))
            missing = state;
        else
            return;
        is_respelt = is_respelt || !is_digits(name);
    }
    const auto is_missing = [&](const edge& each) { return each.from == missing || each.move.to == missing; };
    if (const auto found = missing ? std::ranges::find_if(edges_, is_missing) : edges_.end();
        found != edges_.end())
        cells_.fail(found->line, fmt::format("{} stands where the number of a state should",
                                             cited(chain_.states[*missing])));
    if (missing || (!is_respelt && std::ranges::is_sorted(order)))
        return;
    std::sort(order.begin(), order.end());
    name_table sorted;
    std::vector<state_number> renumbered(order.size());
    for (const auto& [number, state] : order) {
        const std::string_view name = chain_.states[state];
        renumbered[state] = is_digits(name) ? sorted.add(name) : sorted.add(std::to_string(number));
    }
    chain_.states = std::move(sorted);
    for (edge& each : edges_)
        each = {renumbered[each.from], {renumbered[each.move.to], each.move.weight}, each.line};
}

void chain_builder::skip_title(const sheet_row& title) {
    note(title.line(), "skipped the title " + cited(title.text()));
}

transition_table chain_builder::table(bool reversed) const {
    transition_table sorted{std::vector<std::size_t>(chain_.states.size() + std::size_t{1}),
                            std::vector<transition>(edges_.size())};
    for (const edge& each : edges_)
        ++sorted.bounds[reversed ? each.move.to : each.from];
    std::partial_sum(sorted.bounds.begin(), sorted.bounds.end(), sorted.bounds.begin());
    for (auto each = edges_.rbegin(); each != edges_.rend(); ++each)
        sorted.transitions[--sorted.bounds[reversed ? each->move.to : each->from]] =
            reversed ? transition{each->from, each->move.weight} : each->move;
    return sorted;
}

void chain_builder::check_comments() const {
    for (const auto& [line, text] : cells_.comments()) {
        const std::string_view first =
            trimmed(std::string_view{text}.substr(0, text.find(cells_.separator())));
        if (chain_.states.find(first))
            cells_.fail(
                line, fmt::format(
                          "this line may be a comment or the moves of the state {}; put that name in quotes, "
                          "or remove the line",
                          cited(first)));
    }
}

void chain_builder::check_grouping() const {
    if (grouped_ && grouped_->text.find_first_of(decimal_marks_) == std::string::npos)
        cells_.fail(grouped_->line,
                    fmt::format("the mark in {} may be decimal or may separate thousands; write the "
                                "weights without it, or with another number of places",
                                cited(grouped_->text)));
}

std::size_t chain_builder::line_of(state_number state) const {
    return std::ranges::find(edges_, state, &edge::from)->line;
}

std::string_view chain_builder::advice_on_totals(weights_are kind) const {
    const transition_table columns = table(true);
    row_total total{chain_, roundings_};
    state_number state = 0;
    while (state < chain_.states.size() && total.of(columns.from(state)) != total_is::wrong)
        ++state;
    if (state == chain_.states.size())
        return options_.transpose ? "they do without --transpose" : "the columns do, so add --transpose";
    if (kind == weights_are::chances)
        return "a model with rates cannot be read, but --rescale takes the weights in proportion";
    return "--rescale takes the weights in proportion";
}

void chain_builder::check_totals(weights_are kind) {
    row_total total{chain_, roundings_};
    std::size_t rescaled = 0;
    text_on_line first_rescaled{};
    for (state_number state = 0; state < chain_.states.size(); ++state) {
        const total_is verdict = total.of(chain_.moves.from(state));
        if (verdict == total_is::one || (verdict == total_is::one_but_for_rounding && ++rescaled > 1))
            continue;
        const std::string fact =
            fmt::format("the chances from state {} total {}", cited(chain_.states[state]), total.text());
        if (verdict == total_is::wrong) {
            check_grouping();
            cells_.fail(line_of(state),
                        fmt::format("{}, but must total 1; {}", fact, advice_on_totals(kind)));
        }
        first_rescaled = {line_of(state), fact};
    }
    if (rescaled != 0)
        note(first_rescaled.line,
             fmt::format("{}, within their digits' rounding of 1; rescaled {}", first_rescaled.text,
                         rescaled == 1 ? "that row" : fmt::format("{} such rows", rescaled)));
}

chain chain_builder::finish(weights_are kind) && {
    if (chain_.states.size() == 0)
        cells_.fail(cells_.rows().back().line(), "the file has no edges");
    check_comments();
    chain_.moves = table(false);
    // Totals of 1 show that the weights were read as they were meant.
    if (!options_.rescale && (!chain_.has_counts || kind == weights_are::chances))
        check_totals(kind);
    else
        check_grouping();
    drop_zero_weights(chain_.moves, chain_.weights);
    return std::move(chain_);
}

} // namespace cli
