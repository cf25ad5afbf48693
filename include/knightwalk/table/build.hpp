// Builds a table out of many constexpr variables. Each has the compiler's whole step limit to itself, so no
// limit needs raising; and one for each block of layers, not for each layer, keeps their number small. A
// block goes on from a copy of the stepper that the block before it left.
#pragma once

#include <knightwalk/table/counts.hpp>
#include <knightwalk/table/entries.hpp>
#include <knightwalk/table/refusals.hpp>
#include <knightwalk/table/source.hpp>
#include <knightwalk/table/table.hpp>

namespace knightwalk::detail {

template <class Stepper, class Output>
struct stepped_block {
    Stepper stepper;
    Output out{};
};

/// The exact counts of a table's layers up to `Moves` moves.
template <class Source, i64 Moves>
struct exact_job {
    static constexpr const frozen_process& steps = Source::draft.steps;
    static constexpr table_shape shape = Source::draft.shape.up_to(Moves);
    static constexpr table_plan plan = Source::draft.costs.exact(shape);
};

/// The first `Blocks` blocks are stepped, and this has the last of them.
template <class Job, size_t Blocks>
struct exact_block {
    using previous = exact_block<Job, Blocks - 1>;
    static constexpr size_t first = (Blocks - 1) * Job::plan.block_layers;
    static constexpr size_t layers = smaller(Job::plan.block_layers, Job::shape.layers() - first);
    static constexpr size_t planes =
        Job::shape.planes_before(first + layers) - Job::shape.planes_before(first);

    static constexpr auto stepped = [] {
        using counts = block<lane_of<Job::shape.exact_digits.lane_bits>, planes * Job::shape.states()>;
        stepped_block<count_stepper<Job::shape>, counts> next{previous::stepped.stepper};
        next.stepper.write(Job::steps, layers, next.out.items);
        return next;
    }();

    static constexpr auto checker = [] {
        auto next = previous::checker;
        next.check(Job::steps, layers, stepped.out.items);
        return next;
    }();

    static_assert(is_sound<checker.fault()>());
};

template <class Job>
struct exact_block<Job, 0> {
    static constexpr stepped_block<count_stepper<Job::shape>, bool> stepped{
        count_stepper<Job::shape>(Job::steps)};
    static constexpr count_checker<Job::shape> checker{Job::steps};
};

template <class Job>
inline constexpr auto exact_counts = []<size_t... Index>(std::index_sequence<Index...> numbers) {
    return concatenated<lane_of<Job::shape.exact_digits.lane_bits>>(
        numbers, exact_block<Job, Index + 1>::stepped.out...);
}(std::make_index_sequence<Job::plan.blocks>());

template <class Source, class Entry>
struct rounded_job {
    using source = Source;
    using entry = Entry;
    using word = word_of<Entry>;
    using stepper = entry_stepper<Source::draft.shape, entry_format_of<Entry>>;
    static constexpr const frozen_process& steps = Source::draft.steps;
    static constexpr table_shape shape = Source::draft.shape;
    static constexpr table_plan plan = Source::draft.costs.rounded(shape, entry_format_of<Entry>);
};

/// As exact_block, but rounded. Some of its entries may be in doubt.
template <class Job, size_t Blocks>
struct rounded_block {
    using previous = rounded_block<Job, Blocks - 1>;
    static constexpr size_t width = Job::shape.frame.stored_columns;
    static constexpr size_t first = (Blocks - 1) * Job::plan.block_layers;
    static constexpr size_t size = smaller(Job::plan.block_layers, Job::shape.layers() - first) * width;

    static constexpr auto stepped = [] {
        stepped_block<typename Job::stepper, rounded_words<typename Job::word, size>> next{
            previous::stepped.stepper};
        next.stepper.write(Job::steps, next.out);
        return next;
    }();

    static_assert(is_sound<stepped.stepper.fault()>());

    /// How many entries are in doubt in all the blocks so far, and the moves of the last of them.
    static constexpr size_t doubts = previous::doubts + stepped.out.doubt_count;
    static constexpr size_t last_doubt =
        doubts == previous::doubts ? previous::last_doubt
                                   : first + stepped.out.doubts[stepped.out.doubt_count - 1] / width;
};

template <class Job>
struct rounded_block<Job, 0> {
    static constexpr stepped_block<typename Job::stepper, bool> stepped{typename Job::stepper(Job::steps)};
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

/// How many entries one evaluation rounds from the counts of `ExactJob`.
template <class ExactJob>
inline constexpr size_t batch_size =
    static_cast<size_t>(larger(statement_budget / table_costs::settling(ExactJob::shape), 1.0));

/// The words for one batch of a block's doubts.
template <class Entry, class Block, class ExactJob, size_t Batch>
inline constexpr auto settled_batch = [] {
    constexpr size_t skipped = Batch * batch_size<ExactJob>;
    constexpr size_t size = smaller(batch_size<ExactJob>, Block::stepped.out.doubt_count - skipped);
    block<word_of<Entry>, size> words;
    for (size_t index = 0; index != size; ++index) {
        const size_t at = Block::stepped.out.doubts[skipped + index];
        const size_t move = Block::first + at / Block::width;
        const auto* const counts = exact_counts<ExactJob>.items;
        words.items[index] =
            word_for<Entry>({count_at<bigint, ExactJob::shape>(counts, move, at % Block::width + 1),
                             count_at<bigint, ExactJob::shape>(counts, move, 0)});
    }
    return words;
}();

template <class Entry, class Block, class ExactJob, size_t... Batch>
constexpr auto settled_words([[maybe_unused]] std::index_sequence<Batch...> numbers) {
    auto words = Block::stepped.out.words;
    if constexpr (sizeof...(Batch) != 0) {
        const auto settled =
            concatenated<word_of<Entry>>(numbers, settled_batch<Entry, Block, ExactJob, Batch>...);
        for (size_t index = 0; index != Block::stepped.out.doubt_count; ++index)
            words.items[Block::stepped.out.doubts[index]] = settled.items[index];
    }
    return words;
}

/// A rounded block in which the entries that were in doubt are rounded from the counts of `ExactJob`.
template <class Job, class ExactJob, size_t Blocks>
struct settled_block {
    using source = rounded_block<Job, Blocks>;

    static constexpr auto words = settled_words<typename Job::entry, source, ExactJob>(
        std::make_index_sequence<divide_up(source::stepped.out.doubt_count, batch_size<ExactJob>)>());

    static constexpr table_fault fault = [] {
        if constexpr (Blocks == 1)
            return check_entries<Job::shape>(Job::steps, true, words.items, words.items,
                                             word_for_one<typename Job::entry>);
        else
            return check_entries<Job::shape>(Job::steps, false,
                                             settled_block<Job, ExactJob, Blocks - 1>::words.items,
                                             words.items, word_for_one<typename Job::entry>);
    }();

    static_assert(is_sound<fault>());
};

template <class Job, size_t... Index>
constexpr auto rounded_entries(std::index_sequence<Index...> numbers) {
    using source = typename Job::source;
    // Naming the blocks in order keeps the templates from nesting.
    constexpr size_t doubts[] = {rounded_block<Job, Index + 1>::doubts...};
    using exact = exact_job<source, static_cast<i64>(rounded_block<Job, sizeof...(Index)>::last_doubt)>;
    constexpr size_t all_doubts = doubts[sizeof...(Index) - 1];
    constexpr table_plan in_all{exact::plan.block_layers, exact::plan.blocks,
                                Job::plan.statements + exact::plan.statements +
                                    real(all_doubts) * table_costs::settling(exact::shape)};
    if constexpr (all_doubts != 0 && !source::draft.costs.allows(Job::shape, in_all))
        return entries_on_a_tie_are_too_much_for_the_compiler_export_with_format_c<
            typename Job::entry>::error;
    else
        return concatenated<typename Job::entry>(numbers, settled_block<Job, exact, Index + 1>::words...);
}

template <class Entry, class Source>
struct table_builder {
    static constexpr auto build() {
        constexpr table_shape shape = Source::draft.shape;
        constexpr bool is_exact = std::same_as<Entry, exact>;
        using work = std::conditional_t<is_exact, exact_job<Source, shape.moves>, rounded_job<Source, Entry>>;
        constexpr auto columns = pack_columns<shape.frame>(Source::explored.columns.items);
        if constexpr (!Source::draft.costs.allows(shape, work::plan))
            return too_large_for_the_compiler_export_with_format_c<Entry>::error;
        else if constexpr (is_exact)
            return table<Entry, shape>{exact_counts<work>, columns};
        else if constexpr (shape.frame.stored_columns == 0)
            return table<Entry, shape>{{}, columns};
        else
            return table<Entry, shape>{rounded_entries<work>(std::make_index_sequence<work::plan.blocks>()),
                                       columns};
    }
};

/// The public names all refer to this, so that a table is stored once under however many names.
template <class Entry, auto Make, walk_query Asked, i64 Moves>
inline constexpr auto table_of = build_unless<table_source<Make, Asked, Moves>::explored.typo,
                                              table_builder<Entry, table_source<Make, Asked, Moves>>>();

} // namespace knightwalk::detail
