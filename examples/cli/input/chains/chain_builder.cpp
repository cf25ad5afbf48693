#include "input/chains/chain_builder.hpp"

#include <unicode/uchar.h>

#include <map>
#include <numeric>
#include <utility>

namespace cli {
namespace {

bool is_punctuation(char32_t c) {
    return c == ' ' || u_ispunct(static_cast<UChar32>(c)) != 0;
}

/// A name without its case, its punctuation and its leading zeros, and with ASCII digits. A minus, and what
/// stands between two numbers, are kept: -1 is not 1, and 1,12 is not 11,2.
std::string skeleton_of(std::string_view name) {
    std::u32string text = to_utf32(name);
    for (char32_t& c : text)
        if (const int digit = u_charDigitValue(static_cast<UChar32>(c)); digit >= 0)
            c = U'0' + static_cast<char32_t>(digit);
    const auto is_numeral = [](char32_t c) { return c >= '0' && c <= '9'; };
    std::u32string kept;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool follows_digit = !kept.empty() && is_numeral(kept.back());
        const bool precedes_digit = is_numeral(text[i + 1]);
        const bool is_minus = text[i] == '-' && (i == 0 || u_isalnum(static_cast<UChar32>(text[i - 1])) == 0);
        if (is_punctuation(text[i]) && precedes_digit && (follows_digit || is_minus))
            kept += is_minus ? U'-' : U'.';
        else if (!is_punctuation(text[i]) && (text[i] != '0' || follows_digit || !precedes_digit))
            kept += static_cast<char32_t>(u_foldCase(static_cast<UChar32>(text[i]), U_FOLD_CASE_DEFAULT));
    }
    return to_utf8(kept);
}

/// Whether two names of one length have their punctuation in different places, as the boards X.O and XO. do.
bool are_patterns(std::string_view a, std::string_view b) {
    const std::u32string first = to_utf32(a);
    const std::u32string second = to_utf32(b);
    return first.size() == second.size() &&
           !std::ranges::equal(first, second, {}, is_punctuation, is_punctuation);
}

void drop_zero_weights(transition_table& table, const std::deque<mpq_class>& weights) {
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

chain_builder::chain_builder(std::string_view file, const chain_options& options, bool point_may_group)
    : options_(&options), file_(file), point_may_group_(point_may_group) {
    chain_.file = file;
}

state_number chain_builder::state_named(std::string_view name, file_line line) {
    if (name.empty())
        line.fail("a state has no name");
    const state_number state = chain_.states.add(name);
    lines_.resize(chain_.states.size(), {line.number, 0});
    return state;
}

void chain_builder::number_states(std::uint64_t first, std::uint64_t count, file_line line) {
    if (count > std::min<std::uint64_t>(options_->max_memory / memory_per_place, INT32_MAX))
        refuse("{} states are more than the memory limit allows; raise it with --max-memory",
               line.about(std::to_string(count)));
    first_number_ = first;
    while (lines_.size() < count)
        state_named(std::to_string(first + lines_.size()), line);
}

state_number chain_builder::numbered_state(std::string_view text, file_line line) const {
    const auto number = whole_number(text);
    if (!number || *number < first_number_ || *number - first_number_ >= lines_.size())
        line.fail("{} is not a state: the file has {}, numbered from {}", cited(text), lines_.size(),
                  first_number_);
    return static_cast<state_number>(*number - first_number_);
}

written_number chain_builder::read(std::string_view text, file_line line,
                                   std::optional<grouped_number>& first_grouped) {
    // The five bytes of 1e400 become 21 limbs, here and again in the library.
    constexpr std::uint64_t bytes_per_number = 128;
    written_number number = line.number_in(text);
    number_bytes_ += bytes_per_number +
                     2 * sizeof(mp_limb_t) *
                         (mpz_size(number.value.get_num_mpz_t()) + mpz_size(number.value.get_den_mpz_t()));
    // The text and its cells may take the other half.
    if (number_bytes_ > options_->max_memory / 2)
        refuse("{}", line.about("the numbers so far fill the memory limit; raise it with --max-memory"));
    if (number.may_be_grouped && !first_grouped && (number.mark == ',' || point_may_group_))
        first_grouped = {line, std::string{text}};
    if (!number.may_be_grouped && number.mark != 0 && decimal_marks_.find(number.mark) == std::string::npos)
        decimal_marks_ += number.mark;
    return number;
}

void chain_builder::check_grouping(const std::optional<grouped_number>& number) const {
    if (number && number->text.find_first_of(decimal_marks_) == std::string::npos)
        number->line.fail("the mark in {} may be decimal or may separate thousands; write the numbers "
                          "without it, or with another number of places",
                          cited(number->text));
}

std::uint32_t chain_builder::weight_index(std::string_view text, file_line line) {
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
    auto& [recent_hash, recent] = recent_weights_[hash % remembered_weights];
    if (std::exchange(recent_hash, hash) == hash && recent < chain_.weights.size() &&
        chain_.written_weights[recent] == text)
        return recent;
    written_number weight = read(text, line, grouped_weight_);
    if (sgn(weight.value) < 0)
        line.fail("the weight {} is negative; weights are counts or chances, and not the rates of a chain in "
                  "continuous time",
                  cited(text));
    recent = chain_.written_weights.size();
    has_percentage_ = has_percentage_ || text.ends_with('%');
    chain_.has_counts = chain_.has_counts && weight.value.get_den() == 1;
    chain_.written_weights.push_back(text);
    chain_.precisions.push_back(
        {static_cast<std::int32_t>(weight.places), static_cast<std::int32_t>(weight.digits)});
    chain_.weights.push_back(std::move(weight.value));
    return recent;
}

void chain_builder::add_edge(written_edge given, file_line line) {
    if (options_->transpose)
        std::swap(given.from, given.to);
    if (lines_[given.from].moves == 0)
        lines_[given.from].moves = line.number;
    if (given.weight.empty() || given.weight == "0")
        return;
    const std::uint32_t action = given.action.empty() ? 0 : chain_.actions.add(given.action);
    edges_.push_back(
        {given.from,
         {given.to, weight_index(given.weight, line), given.reward, given.choice.value_or(action), action}});
    if (given.is_undirected || options_->undirected)
        add_reverse(edges_.back(), line);
}

void chain_builder::add_reverse(const edge& forward, file_line line) {
    if (lines_[forward.move.to].moves == 0)
        lines_[forward.move.to].moves = line.number;
    if (edge back = forward; back.from != back.move.to) {
        std::swap(back.from, back.move.to);
        edges_.push_back(back);
    }
}

void chain_builder::make_undirected(file_line line) {
    std::vector<std::pair<state_number, state_number>> links;
    for (const auto& [from, move] : edges_)
        if (from != move.to && sgn(chain_.weights[move.weight]) != 0)
            links.emplace_back(from, move.to);
    std::sort(links.begin(), links.end());
    const auto two_way = std::ranges::count_if(links, [&](const auto& link) {
        return std::binary_search(links.begin(), links.end(), std::pair{link.second, link.first});
    });
    // If the weights are chances, their totals will show whether edges are missing.
    if (two_way != 0 && two_way != std::ssize(links) && chain_.has_counts)
        line.fail("this comment calls the edges undirected, but only some are listed both ways; add "
                  "--undirected, or remove the comment");
    for (std::size_t i = 0, listed = edges_.size(); two_way == 0 && i < listed; ++i)
        add_reverse(edges_[i], line);
}

std::vector<std::size_t> chain_builder::choose_rewards(const std::vector<std::string_view>& names,
                                                       file_line line) {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < names.size(); ++i) {
        chain_.reward_names.push_back(names[i].empty() ? std::to_string(i + 1) : std::string{names[i]});
        if (options_->needs_rewards || std::ranges::count(options_->rewards, chain_.reward_names.back()) != 0)
            chosen.push_back(i);
    }
    if (options_->needs_rewards && names.size() > 1)
        line.fail("the file has the rewards {}; choose with --rewards",
                  printable(all_of(chain_.reward_names)));
    chain_.has_rewards = !chosen.empty();
    return chosen;
}

std::uint32_t chain_builder::add_reward(std::span<const std::string_view> cells,
                                        std::span<const std::size_t> chosen, file_line line) {
    mpq_class sum;
    for (const std::size_t position : chosen)
        if (position < cells.size() && !cells[position].empty())
            sum += read(cells[position], line, grouped_reward_).value;
    if (sum == 0)
        return 0;
    chain_.rewards.push_back(std::move(sum));
    return static_cast<std::uint32_t>(chain_.rewards.size() - 1);
}

void chain_builder::check_names() const {
    std::unordered_map<std::string, state_number> dead_ends;
    for (state_number state = 0; state < lines_.size(); ++state)
        if (lines_[state].moves == 0)
            dead_ends.emplace(skeleton_of(chain_.states[state]), state);
    dead_ends.erase("");
    for (state_number state = 0; !dead_ends.empty() && state < lines_.size(); ++state) {
        const auto twin = dead_ends.find(skeleton_of(chain_.states[state]));
        if (twin == dead_ends.end() || twin->second == state ||
            are_patterns(chain_.states[state], chain_.states[twin->second]))
            continue;
        file_line{file_, lines_[twin->second].name}.fail(
            "{0} leads nowhere, and may be another spelling of {1}; spell them alike{2}, or give {0} a move "
            "to itself",
            cited(chain_.states[twin->second]), cited(chain_.states[state]),
            options_->layout == chain_layout::matrix ? ", add --names rows" : "");
    }
}

void chain_builder::check_action_names() const {
    if (!chain_.has_choices() || !chain_.has_counts)
        return;
    name_table skeletons;
    std::vector<std::uint32_t> skeleton_numbers;
    for (std::uint32_t action = 0; action < chain_.actions.size(); ++action) {
        const std::string skeleton = skeleton_of(chain_.actions[action]);
        skeleton_numbers.push_back(skeletons.add(skeleton.empty() ? chain_.actions[action] : skeleton));
    }
    if (skeletons.size() == chain_.actions.size())
        return;
    std::map<std::pair<state_number, std::uint32_t>, std::uint32_t> first_spellings;
    for (const auto& [from, move] : edges_) {
        const std::uint32_t first =
            first_spellings.try_emplace({from, skeleton_numbers[move.action]}, move.action).first->second;
        if (first != move.action && !are_patterns(chain_.actions[first], chain_.actions[move.action]))
            file_line{file_, lines_[from].moves}.fail(
                "state {} has the actions {} and {}, which may be one; spell them alike, or rename one",
                cited(chain_.states[from]), cited(chain_.actions[first]), cited(chain_.actions[move.action]));
    }
}

transition_table chain_builder::table(bool reversed) const {
    transition_table sorted{std::vector<std::size_t>(lines_.size() + 1),
                            std::vector<transition>(edges_.size())};
    for (const edge& each : edges_)
        ++sorted.bounds[reversed ? each.move.to : each.from];
    std::partial_sum(sorted.bounds.begin(), sorted.bounds.end(), sorted.bounds.begin());
    for (auto each = edges_.rbegin(); each != edges_.rend(); ++each)
        sorted.transitions[--sorted.bounds[reversed ? each->move.to : each->from]] =
            reversed ? transition{each->from, each->move.weight} : each->move;
    for (std::size_t state = 0; chain_.has_choices() && state < lines_.size(); ++state)
        std::ranges::sort(sorted.transitions.data() + sorted.bounds[state],
                          sorted.transitions.data() + sorted.bounds[state + 1], {},
                          [](const transition& move) { return std::pair{move.choice, move.to}; });
    return sorted;
}

void chain_builder::check_totals(weights_are kind) const {
    using enum tolerance;
    const bool may_be_rates = kind == weights_are::chances_or_rates;
    const bool are_chances =
        may_be_rates || kind == weights_are::chances || !chain_.has_counts || has_percentage_;
    const std::string_view turn =
        options_->transpose ? "they do without --transpose" : "the columns do, so add --transpose";
    const auto line_of = [this](state_number state) { return file_line{file_, lines_[state].moves}; };

    if (!are_chances || (options_->rescale && !may_be_rates)) {
        check_grouping(grouped_weight_);
        if (kind != weights_are::matrix_of_counts_if_whole || options_->rescale)
            return;
        const auto miss = first_miss(chain_, chain_.moves, 100, one_percent);
        if (miss && !first_miss(chain_, table(true), 100, one_percent))
            line_of(miss->state)
                .fail("the weights from state {} do not total 100, but {}; if they are counts, "
                      "add --rescale",
                      cited(chain_.states[miss->state]), turn);
        return;
    }
    // Totals of 1, or of 100, show that the weights were read as they were meant.
    const auto miss = first_miss(chain_, chain_.moves, 1, options_->rescale ? one_percent : rounding);
    if (!miss || (!may_be_rates && !has_percentage_ && !first_miss(chain_, chain_.moves, 100, rounding)))
        return;
    check_grouping(grouped_weight_);
    const transition_table columns = table(true);
    const bool do_columns =
        !first_miss(chain_, columns, 1, rounding) || !first_miss(chain_, columns, 100, rounding);
    const mpq_class& total = miss->total;
    std::string digits = fmt::format("{:.12g}", total.get_d());
    if (digits == "1")
        digits = fmt::format("1 {} {:.2g}", total < 1 ? '-' : '+', mpq_class{abs(total - 1)}.get_d());
    line_of(miss->state)
        .fail("the chances from state {}{} total {}, but must total 1; {}", cited(chain_.states[miss->state]),
              chain_.has_choices() ? " under the action " + cited(chain_.actions[miss->action]) : "", digits,
              may_be_rates ? "rates cannot be read, and if these are none, begin the file with the line "
                             "'# Transitions (DTMC)' and add --rescale"
              : has_unread_actions_ ? "its column of actions counts only under --maximize or --minimize"
              : do_columns          ? turn
                           : "--rescale takes the weights in proportion, which is wrong if they are rates");
}

chain chain_builder::finish(weights_are kind) && {
    if (lines_.empty())
        file_line{file_, 1}.fail("the file has no edges");
    chain_.moves = table(false);
    check_totals(kind);
    check_grouping(grouped_reward_);
    drop_zero_weights(chain_.moves, chain_.weights);
    return std::move(chain_);
}

} // namespace cli
