// The coarsest partition of a chain's states in which all states of a block have the same labels, and the
// same chance of moving into each block. The method is Valmari and Franceschinis's, from "Simple O(m log n)
// time Markov chain lumping".
#pragma once

#include <knightwalk/chain/explorable.hpp>

namespace knightwalk::detail {

class partition {
public:
    /// For paths the weights themselves must agree, and not their shares of the totals. `apart` is a state
    /// that is to be alone in its block, or all_states for none.
    partition(const chain& graph, bool counts_paths, u32 apart, job& work)
        : graph_(graph), counts_paths_(counts_paths), work_(work), sources_(transposed(graph.moves)),
          states_(graph.size()), place_of_(graph.size()), block_of_(graph.size()), inflow_(graph.size()) {
        const auto size = static_cast<u32>(graph.size());
        for (u32 state = 0; state < size; ++state)
            states_[state] = state;
        blocks_.push_back({0, size, size});
        schedule(0);
        const state_labels& labels = graph.labels;
        const auto kind_of = [&](u32 state) {
            if (state < first_model_state || state == apart || state == graph.drawing_state)
                return u64{4} + state;
            return u64{2} * graph.goals[state] + (labels.marked.empty() ? 0 : labels.marked[state]);
        };
        split(0, [&](u32 a, u32 b) {
            return kind_of(a) != kind_of(b) || labels.values.empty() ? kind_of(a) <=> kind_of(b)
                                                                     : labels.values[a] <=> labels.values[b];
        });
    }

    /// The most that it takes. A state is in a splitter at most log2(states) times.
    static cost most_work(const chain& graph) {
        const double moves = real(graph.moves.columns.size());
        const double passes = 1 + bit_length(graph.size());
        // A move is stored in the transpose and in the lumped chain, and a state in several lists.
        return workload{.states = 3 * real(graph.size()), .moves = 4 * moves, .entries = passes * moves};
    }

    /// Returns false as soon as there are more than `most_blocks`.
    bool refine(size_t most_blocks) {
        while (!splitters_.empty() && blocks_.size() <= most_blocks) {
            const u32 splitter = splitters_.back();
            splitters_.pop_back();
            blocks_[splitter].is_scheduled = false;
            split_by(splitter);
        }
        return blocks_.size() <= most_blocks;
    }

    [[nodiscard]] size_t size() const { return blocks_.size(); }
    [[nodiscard]] u32 block_of(u32 state) const { return block_of_[state]; }

private:
    /// A run of states_. Those before `untouched` have a move into the present splitter.
    struct block {
        u32 begin = 0;
        u32 untouched = 0;
        u32 end = 0;
        bool is_scheduled = false;
    };

    struct run {
        u32 begin;
        u32 end;
    };

    void schedule(u32 number) {
        if (!std::exchange(blocks_[number].is_scheduled, true))
            splitters_.push_back(number);
    }

    void split_by(u32 splitter) {
        touched_.clear();
        size_t moves = 0;
        for (u32 place = blocks_[splitter].begin; place != blocks_[splitter].end; ++place)
            sources_.for_row(states_[place], [&](u32 source, u64 weight) {
                if (std::exchange(inflow_[source], inflow_[source] + weight) == 0)
                    touched_.push_back(source);
                ++moves;
            });
        work_.spend(workload{.entries = real(moves + touched_.size())});

        touched_blocks_.clear();
        for (const u32 state : touched_) {
            block& own = blocks_[block_of_[state]];
            if (own.untouched == own.begin)
                touched_blocks_.push_back(block_of_[state]);
            const u32 other = states_[own.untouched];
            states_[place_of_[other] = place_of_[state]] = other;
            states_[place_of_[state] = own.untouched++] = state;
        }
        const auto by_chance = [&](u32 a, u32 b) {
            if (counts_paths_ || graph_.totals[a] == graph_.totals[b])
                return inflow_[a] <=> inflow_[b];
            return u128{inflow_[a]} * graph_.totals[b] <=> u128{inflow_[b]} * graph_.totals[a];
        };
        for (const u32 number : touched_blocks_)
            split(number, by_chance);
        for (const u32 state : touched_)
            inflow_[state] = 0;
    }

    /// Makes a block of each group of touched states that compare equal. The untouched ones, or else the last
    /// group, keep the old number.
    template <class Compare>
    void split(u32 number, const Compare& compare) {
        const block old = blocks_[number];
        find_groups({old.begin, old.untouched}, compare);
        run kept{old.untouched, old.end};
        if (kept.begin == kept.end) {
            kept = groups_.back();
            groups_.pop_back();
        }
        blocks_[number] = {kept.begin, kept.begin, kept.end, old.is_scheduled};
        for (u32 place = old.begin; place != old.untouched; ++place)
            place_of_[states_[place]] = place;

        // What enters the largest part follows from the whole and the others, so it need not be a splitter.
        u32 largest = number;
        for (const run group : groups_) {
            u32 part = static_cast<u32>(blocks_.size());
            blocks_.push_back({group.begin, group.begin, group.end});
            for (u32 place = group.begin; place != group.end; ++place)
                block_of_[states_[place]] = part;
            if (!old.is_scheduled && group.end - group.begin > blocks_[largest].end - blocks_[largest].begin)
                std::swap(part, largest);
            schedule(part);
        }
    }

    /// Quicksort with a three-way split. The states that equal a pivot are a group.
    template <class Compare>
    void find_groups(run all, const Compare& compare) {
        groups_.clear();
        for (unsorted_.push_back(all); !unsorted_.empty();) {
            const run whole = unsorted_.back();
            unsorted_.pop_back();
            const u32 pivot =
                states_[whole.begin +
                        static_cast<u32>((scramble(whole.begin) >> 32) * (whole.end - whole.begin) >> 32)];
            run equal = whole;
            for (u32 place = whole.begin; place != equal.end;) {
                const std::strong_ordering order = compare(states_[place], pivot);
                if (std::is_lt(order))
                    std::swap(states_[place++], states_[equal.begin++]);
                else if (std::is_gt(order))
                    std::swap(states_[place], states_[--equal.end]);
                else
                    ++place;
            }
            groups_.push_back(equal);
            for (const run side : {run{whole.begin, equal.begin}, run{equal.end, whole.end}})
                if (side.begin != side.end)
                    unsorted_.push_back(side);
        }
    }

    const chain& graph_;
    bool counts_paths_;
    job& work_;
    sparse_matrix sources_;
    /// Every state, block by block.
    buffer<u32> states_;
    buffer<u32> place_of_;
    buffer<u32> block_of_;
    buffer<block> blocks_;
    buffer<u32> splitters_;
    /// For each state, the weight of its moves into the present splitter.
    buffer<u64> inflow_;
    buffer<u32> touched_;
    buffer<u32> touched_blocks_;
    buffer<run> groups_;
    buffer<run> unsorted_;
};

} // namespace knightwalk::detail
