// Puts a table of decisions together. Its entries come from bounds in words, and from exact values where
// those leave a doubt or the entries are exact.
#pragma once

#include <knightwalk/table/build.hpp>
#include <knightwalk/table/choices/checks.hpp>
#include <knightwalk/table/choices/stored_decisions.hpp>

namespace knightwalk::detail {

/// The phase that rounds the bounds of the phase `Bounding`. If the entries are exact, it marks them all as
/// in doubt, so that the next phase solves for them.
template <class Entry, class Listing, class Bounding>
struct decision_rounding {
    static constexpr bool is_exact = std::same_as<Entry, exact>;
    static constexpr u32 count = Bounding::layers * process_of<Listing>.size;

    block<Entry, count> numbers;
    bool is_in_doubt[count]{};
    /// The index after the last that is in doubt.
    u32 end_of_doubts = 0;
    u32 index = 0;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_entry = 130;
        for (; left > 0 && index != count; left -= per_entry, ++index)
            if (!round())
                is_in_doubt[index] = true, end_of_doubts = index + 1;
        return left;
    }

    /// Rounds the entry at `index`. Returns false if its bounds leave it in doubt.
    constexpr bool round() {
        if constexpr (!is_exact) {
            constexpr format target = number_traits<Entry>::format_for({});
            constexpr const Bounding& bounds = result_of<Bounding>;
            if constexpr (bounds.is_proven() && rounds_in_words(target, Bounding::precision)) {
                const signed_rounded<u128> found =
                    round_between(bounds.value(low_bound, index), bounds.value(high_bound, index),
                                  Bounding::precision, target);
                if constexpr (std::floating_point<Entry>) {
                    const auto size = make_float<Entry>(found.size.significand, found.size.exponent);
                    numbers.items[index] = found.is_negative && found.size.significand != 0 ? -size : size;
                } else {
                    numbers.items[index].raw =
                        static_cast<typename Entry::raw_type>(static_cast<u64>(found.size.significand));
                }
                return !found.is_in_doubt;
            }
        }
        return false;
    }
};

/// The phase that makes each entry's number and code.
template <class Entry, class Listing, class Bounding, class Rounding, class Settling>
class decision_making {
    static constexpr const auto& process = process_of<Listing>;
    static constexpr const Settling& settled = result_of<Settling>;
    static constexpr bool is_whole_walk = process.asked >= verb::reach_ever,
                          is_exact = std::same_as<Entry, exact>;
    /// By moves, a lost state has no column.
    static constexpr u32 first_stored = is_whole_walk ? lost : first_model_state,
                         columns = process.size - first_stored;

public:
    using number_type = std::conditional_t<is_exact, fraction<64 * settled.longest()>, Entry>;
    static constexpr u32 layers = Bounding::layers;
    static constexpr size_t size = size_t{layers} * columns,
                            largest_code = 2 * result_of<Listing>.actions.size + 1;

    block<number_type, size> numbers;
    number_block<size, largest_code> codes;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_entry = 40, per_exact_entry = is_exact ? 400 + 2 * sizeof(number_type)
                                                                 : work_of_word_for(settled.longest());
        for (; left > 0 && place_ != size; ++place_) {
            const u32 state = first_stored + place_ % columns,
                      index = place_ / columns * process.size + state;
            if (settled.has(index)) {
                numbers.items[place_] = from_exact(index);
                set_code(settled.record(), state, index);
                left -= per_exact_entry;
            } else if constexpr (!is_exact) {
                numbers.items[place_] = result_of<Rounding>.numbers.items[index];
                set_code(result_of<Bounding>.record(), state, index);
                left -= per_entry;
            }
        }
        return left;
    }

    // These two are what a decision_check reads.

    static constexpr size_t code(u32 index) {
        const u32 state = index % process.size;
        return state < first_stored ? 0
                                    : result_of<decision_making>.codes.items[index / process.size * columns +
                                                                             (state - first_stored)];
    }

    template <class Solution>
    static constexpr bool is_from(u32 index) {
        return settled.has(index) == std::same_as<Solution, Settling>;
    }

private:
    static constexpr number_type from_exact(u32 index) {
        const bigint value = settled.value(low_bound, index);
        if constexpr (is_exact)
            return {from_parts{}, value, settled.unit()};
        else
            return std::bit_cast<Entry>(word_for<Entry>({value, settled.unit()}));
    }

    /// stored_decisions.hpp says what a code is.
    constexpr void set_code(const auto& record, u32 state, u32 index) {
        u32 own = 0;
        if (process.has_actions[state] && (is_whole_walk || index != state))
            own = 2 * result_of<Listing>.action_places[record.chosen[index]];
        if constexpr (process.has_rewards())
            if (record.prospects[state] != prospect::surely) {
                const auto endless = endless_answer<form::residue>(process, state, record.prospects[state]);
                detail::require_a_value(result_of<Listing>, state, endless, process.is_game);
                ++own;
            }
        codes.items[place_] = static_cast<number_up_to<largest_code>>(own);
    }

    u32 place_ = 0;
};

/// The source whose search finds the states for a table of decisions.
template <class Source>
using plain_source_for = table_source<make_taking_any_choice<Source>{}, Source::asked, Source::moves>;

/// The phases of a table of decisions, which follow that search.
template <class Entry, class Source, auto Value>
struct decision_phases {
    static constexpr bool is_whole_walk = Source::is_about_whole_walk, is_exact = std::same_as<Entry, exact>;

    using search = search_for<plain_source_for<Source>>;
    /// A listing with little room is tried first, since it is quicker to copy.
    using small_listing = choice_listing<Source, search, Value, small_search.moves>;
    using listing = std::conditional_t<end_of<small_listing>.how != phase_end::kind::too_large, small_listing,
                                       choice_listing<Source, search, Value, large_search.moves>>;
    using sorting = component_sorting<listing, search>;
    using bounding = std::conditional_t<is_whole_walk, bounding_whole_walk<listing, sorting, is_exact>,
                                        bounding_by_moves<listing, Source::moves, is_exact>>;
    using rounding = decision_rounding<Entry, listing, bounding>;
    using settling =
        std::conditional_t<is_whole_walk, settling_whole_walk<listing, sorting, bounding, rounding>,
                           settling_by_moves<listing, rounding>>;
    using entries = decision_making<Entry, listing, bounding, rounding, settling>;

    static constexpr auto verdict() {
        return run_stages<running_callers_code<listing>, phase_if<is_whole_walk, component_search<search>>,
                          phase_if<is_whole_walk, sorting>, bounding, rounding, settling,
                          running_callers_code<entries>, decision_check<listing, bounding, entries>,
                          decision_check<listing, settling, entries>>();
    }

    /// The finished table. Call it only if the verdict is `accepted`.
    static constexpr auto table() {
        using number_type = typename entries::number_type;
        using value =
            std::conditional_t<process_of<listing>.has_rewards(), maybe_infinite<number_type>, number_type>;
        using layout = layout_for<plain_source_for<Source>>;
        constexpr const auto& actions = hash_layout<listed_actions<listing>>::index.states;
        using stored =
            stored_decisions<decision<value, typename listing::action>, is_whole_walk ? 0 : entries::layers,
                             entries::size, entries::largest_code, std::remove_cvref_t<decltype(actions)>>;
        const stored all{result_of<entries>.numbers, pack(result_of<entries>.codes), actions};
        if constexpr (is_whole_walk)
            return layer_reader<stored, index_in<layout>>{{layout::index}, {}, all};
        else
            return table_reader<stored, index_in<layout>>{{layout::index}, all};
    }
};

template <class Entry, class Source, auto Value>
struct decision_builder {
    static constexpr auto build() {
        detail::require_an_end_for_a_total<Source::asked, typename Source::subject>();
        using phases = decision_phases<Entry, Source, Value>;
        using room = room_for_entries<plain_source_for<Source>>;
        if constexpr (all_finish<room, phases>())
            return phases::table();
        else
            return run_stages<room, phases>();
    }
};

template <class Entry, class Source, auto Value>
    requires aimed_model<typename Source::subject>
inline constexpr auto table_of<Entry, Source, Value> =
    build_from<plain_source_for<Source>, decision_builder<Entry, Source, Value>>();

} // namespace knightwalk::detail
