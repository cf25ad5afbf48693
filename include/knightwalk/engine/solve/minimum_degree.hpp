// An order of elimination that keeps the factors sparse: Amestoy, Davis and Duff's approximate minimum
// degree.
//
// Eliminating a variable joins its neighbours into a clique. The clique is kept as one "element" that lists
// them, and it absorbs the elements that the variable was in. Variables with the same neighbours merge, and
// are eliminated together.
//
// Clang limits the statements of a constant evaluation, so the loops over lists have as few as they can.
#pragma once

#include <knightwalk/engine/solve/costs.hpp>
#include <knightwalk/engine/sparse_matrix.hpp>

namespace knightwalk::detail {

/// Steps that each eliminate some states. A step comes before its parent.
struct assembly_tree {
    static constexpr u32 none = ~u32{0};

    struct step {
        /// One of the states that it eliminates, and how many they are.
        u32 state;
        u32 pivots;
        /// How many other states they are joined to by then. Its ancestors eliminate all of those.
        u32 border;
        u32 parent;
    };

    buffer<step> steps;
    /// For each state that is eliminated.
    buffer<u32> step_of;
};

class minimum_degree {
public:
    /// Orders the `chosen` states, as if the others were not there. `graph` is symmetric, and has no loop and
    /// no entry twice. It stops once the job cannot afford to eliminate one of the cliques.
    constexpr minimum_degree(const sparse_matrix& graph, const state_set& chosen, job& work)
        : work_(work), nodes_(graph.size()), lists_(graph.columns), members_(2 * lists_.size()),
          with_degree_(graph.size() + 1), with_hash_(graph.size() + 1), successor_(graph.size()) {
        const u32* const first = graph.first.data();
        const u8* const is_chosen = chosen.data();
        for (u32 state = 0, states = static_cast<u32>(graph.size()); state < states; ++state) {
            const u32 length = first[state + 1] - first[state];
            successor_[state] = none;
            if (is_chosen[state] != 0) {
                node_[state] = {.begin = first[state], .length = length, .weight = 1, .degree = length};
                link(state);
                ++remaining_;
            }
        }
    }

    constexpr assembly_tree run() && {
        while (remaining_ != 0) {
            const u32* const head = with_degree_.data();
            while (head[least_degree_] == 0)
                ++least_degree_;
            eliminate(head[least_degree_] - 1);
        }
        charge();
        return std::move(*this).tree();
    }

private:
    static constexpr u32 none = assembly_tree::none;
    /// The elements' lists are numbered in 32 bits.
    static constexpr size_t most_members = 2'000'000'000;
    /// Work is counted in visits: one for each entry of a variable's list, and this many for the variable.
    static constexpr u32 visits_per_member = 12;
    static constexpr double operations_per_visit = 4;
    /// The limits are checked after this many visits.
    static constexpr u64 visits_per_check = 100'000, visits_per_check_at_compile_time = 1000;

    /// A variable, or the element that it has become. Links hold a state plus 1, and 0 for none.
    struct node {
        /// A variable lists its elements and then its neighbours, in `lists_`. An element lists its
        /// variables, in `members_`.
        u32 begin = 0;
        u32 length = 0;
        u32 elements = 0;
        /// How many states it stands for; 0 once it is merged or absorbed.
        u32 weight = 0;
        /// For a variable, a bound on the weight of its neighbours. For an element, that of its variables.
        u32 degree = 0;
        /// For an element, the weight of its variables outside the newest element. For a variable in the
        /// newest element, a hash of its list.
        u32 scratch = 0;
        u32 next = 0;
        u32 previous = 0;
        u32 stamp = 0;
    };

    constexpr void link(u32 state) {
        node& own = node_[state];
        own.previous = 0;
        if ((own.next = head_[own.degree]) != 0)
            node_[own.next - 1].previous = state + 1;
        head_[own.degree] = state + 1;
    }

    constexpr void unlink(const node& own) {
        (own.previous != 0 ? node_[own.previous - 1].next : head_[own.degree]) = own.next;
        if (own.next != 0)
            node_[own.next - 1].previous = own.previous;
    }

    constexpr void eliminate(u32 pivot) {
        node& element = node_[pivot];
        unlink(element);
        form_element(pivot);
        u32* const first = members_.data() + element.begin;
        u32* const last = first + element.length;
        measure_elements(first, last);
        update_lists(pivot, first, last);
        merge_twins(first, last);

        remaining_ -= element.weight;
        u32* kept = first;
        for (const u32* member = first; member != last; ++member) {
            if (node& own = node_[*member]; own.weight != 0) {
                const u32 bound = own.degree + element.degree;
                own.degree = (bound < remaining_ ? bound : remaining_) - own.weight;
                least_degree_ = own.degree < least_degree_ ? own.degree : least_degree_;
                link(*kept++ = *member);
            }
        }
        used_ += element.length = static_cast<u32>(kept - first);
        steps_.push_back({pivot, element.weight, element.degree, none});
        if (visits_ > (work_.is_compile_time() ? visits_per_check_at_compile_time : visits_per_check)) {
            charge();
            elimination_size clique;
            clique.add_front(element.degree, element.degree);
            work_.require(solve_cost::factoring(solve_cost::double_prices, clique));
        }
    }

    /// Lists the pivot's neighbours, direct or through its elements, and stamps them.
    constexpr void form_element(u32 pivot) {
        node& element = node_[pivot];
        if (const size_t needed = used_ + element.degree; needed > members_.size()) {
            if (needed > most_members)
                fail<limit_error>(message() << "ordering the states takes lists of over 2e9 entries, which "
                                               "is past the limit however high max_memory is");
            members_.resize(2 * needed);
        }
        u32* const first = members_.data() + used_;
        u32* last = first;
        u32 weight = 0;
        const auto take = [&](const u32* state, u32 count) {
            for (const u32* const end = state + count; state != end; ++state) {
                if (node& own = node_[*state]; own.weight != 0 && own.stamp != stamp_) {
                    own.stamp = stamp_;
                    weight += own.weight;
                    unlink(node_[*last++ = *state]);
                }
            }
        };
        element.stamp = ++stamp_;
        const u32* const list = lists_.data() + element.begin;
        for (u32 index = 0; index < element.elements; ++index) {
            if (const node& older = node_[list[index]]; older.weight != 0) {
                take(members_.data() + older.begin, older.length);
                retire(list[index], pivot);
            }
        }
        take(list + element.elements, element.length - element.elements);
        element.begin = static_cast<u32>(used_);
        element.length = static_cast<u32>(last - first);
        element.degree = weight;
    }

    /// For each element that meets the newest, finds how much of it lies outside.
    constexpr void measure_elements(const u32* member, const u32* last) {
        for (const u32* const lists = lists_.data(); member != last; ++member) {
            const node& own = node_[*member];
            for (const u32 *entry = lists + own.begin, *const end = entry + own.elements; entry != end;
                 node_[*entry++].stamp = stamp_)
                node_[*entry].scratch =
                    (node_[*entry].stamp == stamp_ ? node_[*entry].scratch : node_[*entry].degree) -
                    own.weight;
        }
    }

    /// Puts the new element in its variables' lists, in place of all that it covers, and bounds their degrees
    /// outside it. A variable with nothing outside is eliminated with the pivot.
    constexpr void update_lists(u32 pivot, const u32* member, const u32* last) {
        for (u32* const lists = lists_.data(); member != last; ++member) {
            node& own = node_[*member];
            u32 *const list = lists + own.begin, *kept = list, *entry = list;
            u64 outside = 0;
            u32 hash = 0;
            for (; entry != list + own.elements; ++entry) {
                if (node_[*entry].weight != 0 && node_[*entry].scratch != 0)
                    outside += node_[*entry].scratch, hash += * kept++ = *entry;
                else if (node_[*entry].weight != 0)
                    retire(*entry, pivot);
            }
            u32* const neighbours = kept;
            for (; entry != list + own.length; ++entry)
                if (node_[*entry].weight != 0 && node_[*entry].stamp != stamp_)
                    outside += node_[*entry].weight, hash += * kept++ = *entry;
            visits_ += own.length + visits_per_member;
            if (outside == 0) {
                node_[pivot].weight += own.weight;
                node_[pivot].degree -= own.weight;
                retire(*member, pivot);
                continue;
            }
            // The list has lost the pivot or one of the pivot's elements, so there is room.
            *kept = *neighbours;
            *neighbours = pivot;
            own.elements = static_cast<u32>(neighbours - list) + 1;
            own.length = static_cast<u32>(kept - list) + 1;
            own.degree = outside < own.degree ? static_cast<u32>(outside) : own.degree;
            own.scratch = hash;
        }
    }

    /// Merges the variables that now have the same list.
    constexpr void merge_twins(const u32* first, const u32* last) {
        const auto count = static_cast<u32>(last - first);
        u32* const bucket = with_hash_.data();
        for (const u32* member = first; member != last; ++member) {
            if (node& own = node_[*member]; own.weight != 0) {
                u32 other = own.next = bucket[own.scratch % count];
                while (other != 0 &&
                       (node_[other - 1].scratch != own.scratch || !are_twins(own, node_[other - 1])))
                    other = node_[other - 1].next;
                if (other == 0) {
                    bucket[own.scratch % count] = *member + 1;
                } else {
                    node_[other - 1].weight += own.weight;
                    retire(*member, other - 1);
                }
            }
        }
        for (u32 index = 0; index < count; ++index)
            bucket[index] = 0;
    }

    constexpr bool are_twins(const node& a, const node& b) {
        ++visits_;
        if (a.length != b.length)
            return false;
        visits_ += a.length;
        const u32* const lists = lists_.data();
        // A stamp that has wrapped around to an old one would be taken for it.
        if (++stamp_ > ~u32{0} - remaining_ - 1)
            reset_stamps();
        for (u32 index = 0; index < a.length; ++index)
            node_[lists[a.begin + index]].stamp = stamp_;
        u32 shared = 0;
        while (shared < b.length && node_[lists[b.begin + shared]].stamp == stamp_)
            ++shared;
        return shared == b.length;
    }

    constexpr void reset_stamps() {
        for (node& each : nodes_)
            each.stamp = 0;
        stamp_ = 1;
    }

    /// A variable is merged into `successor`, or an element is absorbed by it.
    constexpr void retire(u32 state, u32 successor) {
        node_[state].weight = 0;
        successor_[state] = successor;
    }

    constexpr void charge() { work_.spend(operations_per_visit * real(std::exchange(visits_, 0))); }

    constexpr assembly_tree tree() && {
        assembly_tree result{std::move(steps_), buffer<u32>(nodes_.size())};
        u32* const step_of = result.step_of.data();
        u32* const successor = successor_.data();
        u32 number = 0;
        for (const assembly_tree::step& step : result.steps)
            step_of[step.state] = number++;
        for (assembly_tree::step& step : result.steps) {
            step.parent = successor[step.state] == none ? none : step_of[successor[step.state]];
            successor[step.state] = none;
        }
        // Only merged variables still have a successor, and following them leads to a pivot.
        for (u32 state = 0, states = static_cast<u32>(nodes_.size()); state < states; ++state) {
            u32 pivot = state;
            while (successor[pivot] != none)
                pivot = successor[pivot];
            for (u32 on_path = state; on_path != pivot;)
                on_path = std::exchange(successor[on_path], pivot);
            step_of[state] = step_of[pivot];
        }
        return result;
    }

    job& work_;
    buffer<node> nodes_;
    buffer<u32> lists_;
    buffer<u32> members_;
    /// The first link of each list of variables with one degree, and with one hash.
    buffer<u32> with_degree_;
    buffer<u32> with_hash_;
    buffer<u32> successor_;
    buffer<assembly_tree::step> steps_;
    /// In constant evaluation an index into a pointer costs no statement, and one into a buffer costs two.
    node* node_ = nodes_.data();
    u32* head_ = with_degree_.data();
    size_t used_ = 0;
    u64 visits_ = 0;
    u32 remaining_ = 0;
    u32 least_degree_ = 0;
    u32 stamp_ = 0;
};

} // namespace knightwalk::detail
