// Steps a table's rounded entries in blocks, as exact_blocks.hpp does its counts. The entries that are left
// in doubt are then rounded from the exact counts, which are stepped only as far as the last of them.
#pragma once

#include <knightwalk/table/entry_stepper.hpp>
#include <knightwalk/table/exact_blocks.hpp>
#include <knightwalk/table/refusals.hpp>

namespace knightwalk::detail {

/// Asks for all of a table's layers, rounded to `Entry`.
template <class Source, class Entry>
struct rounded_request {
    using source = Source;
    using entry = Entry;
    using word = word_of<Entry>;
    using stepper = std::conditional_t<
        draft_for<Source>.shape.has_long_weights(), doubting_stepper,
        entry_stepper<frozen_steps<Source>, draft_for<Source>.shape, entry_format_of<Entry>>>;
    static constexpr const frozen_process& steps = draft_for<Source>.steps;
    static constexpr table_shape shape = draft_for<Source>.shape;
    static constexpr table_plan plan = draft_for<Source>.costs.rounded(shape, entry_format_of<Entry>);
};

/// As exact_block, but rounded. Some of its entries may be in doubt.
template <class Request, size_t Blocks>
struct rounded_block {
    using previous = rounded_block<Request, Blocks - 1>;
    static constexpr size_t width = Request::shape.stored_columns;
    static constexpr size_t first = (Blocks - 1) * Request::plan.block_layers;
    static constexpr size_t size =
        smaller(Request::plan.block_layers, Request::shape.layers() - first) * width;

    static constexpr auto stepped = [] {
        stepped_block<typename Request::stepper, rounded_words<typename Request::word, size>> next{
            previous::stepped.stepper};
        next.stepper.write(Request::steps, next.out);
        return next;
    }();

    static_assert(is_sound<stepped.stepper.fault()>());

    /// How many entries are in doubt in all the blocks so far, and the moves of the last of them.
    static constexpr size_t doubts = previous::doubts + stepped.out.doubt_count;
    static constexpr size_t last_doubt =
        doubts == previous::doubts ? previous::last_doubt
                                   : first + stepped.out.doubts[stepped.out.doubt_count - 1] / width;
};

template <class Request>
struct rounded_block<Request, 0> {
    static constexpr stepped_block<typename Request::stepper, bool> stepped{
        typename Request::stepper(Request::steps)};
    static constexpr size_t doubts = 0;
    static constexpr size_t last_doubt = 0;
};

template <class Entry>
constexpr word_of<Entry> word_for(const ratio& value) {
    using traits = number_traits<Entry>;
    return std::bit_cast<word_of<Entry>>(traits::make(round_exact(value, traits::format_for({})), {}));
}

template <class Entry>
inline constexpr word_of<Entry> word_for_one = word_for<Entry>({1, 1});

/// How many entries one evaluation rounds from the counts of `Exact`.
template <class Exact>
inline constexpr size_t batch_size =
    static_cast<size_t>(larger(statement_budget / table_costs::settling(Exact::shape), 1.0));

/// The words for one batch of a block's doubts.
template <class Entry, class Block, class Exact, size_t Batch>
inline constexpr auto settled_batch = [] {
    constexpr size_t skipped = Batch * batch_size<Exact>;
    constexpr size_t size = smaller(batch_size<Exact>, Block::stepped.out.doubt_count - skipped);
    block<word_of<Entry>, size> words;
    for (size_t index = 0; index != size; ++index) {
        const size_t at = Block::stepped.out.doubts[skipped + index];
        const size_t move = Block::first + at / Block::width;
        const auto* const counts = exact_counts<Exact>.items;
        words.items[index] =
            word_for<Entry>({count_at<bigint, Exact::shape>(counts, move, at % Block::width + 1),
                             count_at<bigint, Exact::shape>(counts, move, 0)});
    }
    return words;
}();

template <class Entry, class Block, class Exact, size_t... Batch>
constexpr auto settled_words([[maybe_unused]] std::index_sequence<Batch...> numbers) {
    auto words = Block::stepped.out.words;
    if constexpr (sizeof...(Batch) != 0) {
        const auto settled =
            concatenated<word_of<Entry>>(numbers, settled_batch<Entry, Block, Exact, Batch>...);
        for (size_t index = 0; index != Block::stepped.out.doubt_count; ++index)
            words.items[Block::stepped.out.doubts[index]] = settled.items[index];
    }
    return words;
}

/// A rounded block in which the entries that were in doubt are rounded from the counts of `Exact`.
template <class Request, class Exact, size_t Blocks>
struct settled_block {
    using source = rounded_block<Request, Blocks>;

    static constexpr auto words = settled_words<typename Request::entry, source, Exact>(
        std::make_index_sequence<divide_up(source::stepped.out.doubt_count, batch_size<Exact>)>());

    static constexpr table_fault fault = [] {
        if constexpr (Blocks == 1)
            return check_entries<Request::shape>(Request::steps, true, words.items, words.items,
                                                 word_for_one<typename Request::entry>);
        else
            return check_entries<Request::shape>(Request::steps, false,
                                                 settled_block<Request, Exact, Blocks - 1>::words.items,
                                                 words.items, word_for_one<typename Request::entry>);
    }();

    static_assert(is_sound<fault>());
};

/// All the layers, end to end.
template <class Request, size_t... Index>
constexpr auto rounded_entries(std::index_sequence<Index...> numbers) {
    using source = typename Request::source;
    // Naming the blocks in order keeps the templates from nesting.
    constexpr size_t doubts[] = {rounded_block<Request, Index + 1>::doubts...};
    using last = rounded_block<Request, sizeof...(Index)>;
    using exact = exact_request<source, static_cast<i64>(last::last_doubt)>;
    constexpr size_t all_doubts = doubts[sizeof...(Index) - 1];
    constexpr table_plan in_all{exact::plan.block_layers, exact::plan.blocks,
                                Request::plan.statements + exact::plan.statements +
                                    real(all_doubts) * table_costs::settling(exact::shape)};
    using entry = typename Request::entry;
    constexpr i64 overflowing_moves = last::stepped.stepper.overflowing_moves();
    if constexpr (overflowing_moves != 0)
        return value_must_fit_its_number_type_but_outgrows<entry, after_moves<overflowing_moves>>::error;
    else if constexpr (all_doubts != 0 && !draft_for<source>.costs.allows(Request::shape, in_all))
        return std::conditional_t<
            Request::shape.has_long_weights(), too_large_for_the_compiler_export_with_format_c<entry>,
            entries_on_a_tie_are_too_much_for_the_compiler_export_with_format_c<entry>>::error;
    else
        return concatenated<entry>(numbers, settled_block<Request, exact, Index + 1>::words...);
}

} // namespace knightwalk::detail
