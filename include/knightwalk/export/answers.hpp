// Lays out grids and state maps as C arrays.
#pragma once

#include <knightwalk/board/square.hpp>
#include <knightwalk/chain/state_table.hpp>
#include <knightwalk/decision/choice_model.hpp>
#include <knightwalk/export/c_header.hpp>
#include <knightwalk/table/state_box.hpp>

namespace knightwalk {
namespace detail {

/// A grid, or a layer of a table that is read as one.
template <class Layer>
concept layer_of_squares = !requires(const Layer& layer) { layer.max_moves(); } &&
                           requires(const Layer& layer) { layer.origin(), layer.columns(), layer.begin(); };

/// A state_map, or a layer of a table that is read as one.
template <class Layer>
concept layer_of_states = requires {
    typename Layer::key_type;
    typename Layer::mapped_type;
};

template <class Layer>
concept layer_of_answers = layer_of_squares<Layer> || layer_of_states<Layer>;

template <class Series>
concept series_of_layers = requires(const Series& layers) {
    layers.size();
    requires layer_of_answers<std::remove_cvref_t<decltype(*layers.begin())>>;
};

/// The `state` and the `entry` of a layer, or of the layers of a series.
template <class Answers>
struct exported {};

template <layer_of_squares Layer>
struct exported<Layer> {
    using state = square;
    using entry = typename Layer::value_type;
};

template <layer_of_states Layer>
struct exported<Layer> {
    using state = typename Layer::key_type;
    using entry = typename Layer::mapped_type;
};

template <series_of_layers Series>
struct exported<Series> : exported<std::remove_cvref_t<decltype(*std::declval<const Series&>().begin())>> {};

// Each concept is named for its rule, since a compiler shows the name of the one that fails.

template <class Answers>
concept must_be_a_grid_a_state_map_or_a_series_of_either = requires { typename exported<Answers>::entry; };

template <class Answers, class IndicesOf>
using indices_for =
    std::decay_t<std::invoke_result_t<const IndicesOf&, const typename exported<Answers>::state&>>;

template <class Indices>
concept state_of_other_parts_than_integers_enums_and_bools_needs_a_function_for_its_indices =
    state_of_words<Indices>;

/// Calls visit(layer, state, entry) for each answer. A single layer has the number 0.
template <class Answers, class Visit>
void for_each_answer(const Answers& answers, const Visit& visit, size_t number = 0) {
    if constexpr (layer_of_squares<Answers>) {
        const square origin = answers.origin();
        i64 place = 0;
        for (const auto& entry : answers) {
            visit(number,
                  square{origin.row + place / answers.columns(), origin.column + place % answers.columns()},
                  entry);
            ++place;
        }
    } else if constexpr (layer_of_states<Answers>) {
        for (const auto& [state, entry] : answers)
            visit(number, state, entry);
    } else {
        for (const auto& layer : answers)
            detail::for_each_answer(layer, visit, number++);
    }
}

/// A few states that lie far apart span an array far larger than their answers. An array may always have
/// `most_sparse_entries`, and beyond that `most_entries_per_answer` for each answer.
inline constexpr u64 most_sparse_entries = u64{1} << 24, most_entries_per_answer = 16;

template <class Indices>
void require_array_in_proportion(const state_box<Indices>& box, u64 layers, u64 answers) {
    const u64 most = larger(most_sparse_entries, most_entries_per_answer * answers);
    if (box.places() != box.most_places && box.places() * layers <= most)
        return;
    message why;
    why << answers << " answers would need an array of at least " << box.places() * layers << " entries";
    fail<limit_error>(
        why.advise() << "pass a function that gives their states indices which lie closer together");
}

template <class Indices>
std::vector<c_axis> axes_of(const state_box<Indices>& box) {
    std::vector<c_axis> axes;
    for (size_t axis = 0; axis != box.axes; ++axis) {
        const c_axis::kind of_square = axis == 0 ? c_axis::kind::row : c_axis::kind::column;
        axes.push_back({std::same_as<Indices, square> ? of_square : c_axis::kind::part, box.lowest[axis],
                        box.is_empty ? 0 : box.extent(axis)});
    }
    return axes;
}

/// What is exported as the array of the header's own name: an entry, or the value of a decision.
template <class Entry>
constexpr const Entry& value_in_entry(const Entry& entry) {
    return entry;
}

template <class Value, class Action>
constexpr const Value& value_in_entry(const decision<Value, Action>& entry) {
    return entry.value;
}

template <class Answers>
using exported_value =
    std::remove_cvref_t<decltype(value_in_entry(std::declval<typename exported<Answers>::entry>()))>;

template <class Action>
void require_action_that_fits_64_signed_bits(const Action& action) {
    detail::for_each_word(action, [&](auto part) {
        if (const auto word = static_cast<i64>(part);
            word < -max_i64 || (word < 0 && !(part < decltype(part){}))) {
            message why;
            detail::write_state(why << "the action ", action);
            reject(why << " cannot be exported: each of its parts must be above -2^63 and below 2^63");
        }
    });
}

/// Adds `given` as an array of the narrowest signed type that holds it. An empty entry is written as -1, or
/// if some are negative as 1 below the least.
inline void add_optional_integers(c_header& header, const std::string& suffix,
                                  std::vector<std::optional<i64>> given) {
    i64 least = 0, most = 0;
    for (const std::optional<i64>& each : given)
        least = smaller(least, each.value_or(0)), most = larger(most, each.value_or(0));
    const auto add_if_it_fits = [&]<class Whole>(Whole) {
        const bool fits = std::in_range<Whole>(least - 1) && std::in_range<Whole>(most);
        if (fits)
            header.add_array(suffix, [all = std::move(given), least](size_t place) {
                return static_cast<Whole>(all[place].value_or(least - 1));
            });
        return fits;
    };
    static_cast<void>(add_if_it_fits(std::int8_t{}) || add_if_it_fits(std::int16_t{}) ||
                      add_if_it_fits(std::int32_t{}) || add_if_it_fits(i64{}));
}

/// Adds NAME_actions, or for an action of several parts NAME_actions_0 and so on. Strings are given by their
/// indices into NAME_action_names.
template <class Value, class Action>
void add_actions(c_header& header, const std::vector<decision<Value, Action>>& entries) {
    const auto add = [&](const std::string& suffix, const auto& number_of) {
        std::vector<std::optional<i64>> numbers;
        numbers.reserve(entries.size());
        for (const decision<Value, Action>& entry : entries)
            numbers.push_back(entry.action ? std::optional<i64>(number_of(*entry.action)) : std::nullopt);
        add_optional_integers(header, suffix, std::move(numbers));
    };
    if constexpr (std::convertible_to<const Action&, std::string_view>) {
        state_table<Action> met;
        add("_actions", [&](const Action& action) {
            return (met.find(action) != 0 ? met.find(action) : met.add(action)) - 1;
        });
        if (!met.entries().empty())
            header.add_strings("_action_names",
                               std::vector<std::string>(met.entries().begin(), met.entries().end()));
    } else {
        static_assert(state_of_words<Action>,
                      "an action that is exported must be a string, or consist of integers, enums and bools");
        constexpr size_t parts = count_words<Action>();
        for (size_t part = 0; part != parts; ++part)
            add(parts == 1 ? "_actions" : "_actions_" + std::to_string(part), [&](const Action& action) {
                detail::require_action_that_fits_64_signed_bits(action);
                return detail::words_of(action).items[part];
            });
    }
}

} // namespace detail

/// Writes `answers` as the array `name` of a self-contained header for C99 and C++. `answers` is a grid, a
/// state_map, a series of either, or a table. Each answer is a `c_entry`, or a `decision` of one, whose
/// actions go in the array NAME_actions.
///
/// A state of integers, enums and bools has one index for each part, counted from the lowest value that
/// occurs. For any other state, `indices_of(state)` returns its indices: an integer, say, or a std::array of
/// them. A series has the number of the layer as its first index. An entry that stands for no state is 0.
template <detail::must_be_a_grid_a_state_map_or_a_series_of_either Answers, class IndicesOf = std::identity>
    requires c_entry<detail::exported_value<Answers>> &&
             detail::state_of_other_parts_than_integers_enums_and_bools_needs_a_function_for_its_indices<
                 detail::indices_for<Answers, IndicesOf>>
void write_c_header(std::ostream& out, std::string_view name, const Answers& answers,
                    const IndicesOf& indices_of = {}) {
    using entry = typename detail::exported<Answers>::entry;
    using value = detail::exported_value<Answers>;

    detail::state_box<detail::indices_for<Answers, IndicesOf>> box;
    std::size_t count = 0;
    detail::for_each_answer(answers, [&](std::size_t, const auto& state, const entry&) {
        box.include(std::invoke(indices_of, state));
        ++count;
    });
    std::vector<c_axis> axes = detail::axes_of(box);
    std::size_t layers = 1;
    if constexpr (detail::series_of_layers<Answers>) {
        layers = answers.size();
        axes.insert(axes.begin(), {c_axis::kind::layer, 0, layers});
    }
    detail::require_array_in_proportion(box, layers, count);
    c_header header(name, std::move(axes));

    const std::size_t places = box.places();
    std::vector<entry> entries(layers * places, entry{value(typename detail::c_spelling<value>::number())});
    std::vector<bool> is_taken(entries.size());
    detail::for_each_answer(answers, [&](std::size_t layer, const auto& state, const entry& answer) {
        const std::size_t place = layer * places + box.place_of(std::invoke(indices_of, state));
        if (is_taken.at(place) && !(entries[place] == answer))
            detail::reject(detail::message()
                           << detail::name_of_state(state).text()
                           << " must not have the indices of another with a different answer");
        is_taken[place] = true;
        entries[place] = answer;
    });
    header.add_array(
        "", [&](std::size_t place) -> value { return detail::value_in_entry(entry(entries[place])); });
    if constexpr (!std::same_as<entry, value>)
        detail::add_actions(header, entries);
    header.write(out);
}

} // namespace knightwalk
