// The analysis of a sparse system: from its graph alone, the order of the unknowns and where the factors have
// entries. One plan serves every kind of number.
#pragma once

#include <knightwalk/engine/graph.hpp>
#include <knightwalk/engine/solve/minimum_degree.hpp>

namespace knightwalk::detail {

/// Where row `row` of a packed upper triangle would have its column 0. The row holds columns `row` to
/// `size` - 1.
constexpr size_t row_origin(size_t row, size_t size) {
    return row * size - row * (row + 1) / 2;
}

/// The entries in the first `rows` rows of such a triangle.
constexpr size_t packed_size(size_t rows, size_t size) {
    return rows * size - rows * (rows - 1) / 2;
}

/// A dense block of the elimination: its pivots, which are consecutive unknowns, and then its border, the
/// later unknowns that they are joined to.
struct front {
    u32 first = 0;
    u32 pivots = 0;
    /// Pivots and border together.
    u32 size = 0;
    /// How many earlier fronts hand their border on to this one. They are the latest that have not done so.
    u32 children = 0;
    /// Where it begins in the plan's `unknowns`, and in a factor.
    size_t unknowns = 0;
    size_t entries = 0;
};

struct elimination_plan {
    /// The state for each unknown. Components are consecutive, and no move leads to a later one.
    buffer<u32> states;
    /// The unknown for each state that has one.
    buffer<u32> unknown_of;
    buffer<front> fronts;
    /// Each front's unknowns, in rising order.
    buffer<u32> unknowns;
    /// Component c has the fronts from component_fronts[c] up to component_fronts[c + 1].
    buffer<u32> component_fronts = buffer<u32>(1);
    elimination_size size;
};

class elimination_planner {
public:
    /// `graph` joins the states `inside` that have a move between them and are of one class.
    constexpr elimination_planner(const sparse_matrix& graph, const components& classes,
                                  const state_set& inside, job& work)
        : graph_(graph), class_of_(classes.class_of.data()), inside_(inside), work_(work),
          class_size_(classes.count) {
        for (size_t state = 0, states = inside.size(); state < states; ++state)
            class_size_[class_of_[state]] += inside[state];
    }

    constexpr elimination_plan run() && {
        order();
        amalgamate();
        number();
        find_borders();
        return std::move(plan_);
    }

private:
    using step = assembly_tree::step;
    static constexpr u32 none = assembly_tree::none;
    /// A hub has more neighbours than this, and than `hub_factor` times the root of its component's size.
    static constexpr u64 least_hub_degree = 100, hub_factor = 10;
    /// Fronts are joined while at most one entry in this many is a stored zero. From 4 to 64 a map takes the
    /// same time, and at 2 a tenth more memory.
    static constexpr u64 entries_per_zero = 8;

    /// Minimum degree would read a hub's long list at nearly every step. So the hubs of each component are
    /// left out, and eliminated last. The threshold is the one that Amestoy, Davis and Duff use.
    constexpr void order() {
        state_set ordinary = inside_;
        buffer<u32> hubs;
        const u32* const first = graph_.first.data();
        for (u32 state = 0, states = static_cast<u32>(graph_.size()); state < states; ++state) {
            if (const u64 degree = first[state + 1] - first[state];
                degree > least_hub_degree &&
                degree * degree > hub_factor * hub_factor * class_size_[class_of_[state]]) {
                ordinary[state] = 0;
                hubs.push_back(state);
            }
        }
        tree_ = minimum_degree(graph_, ordinary, work_).run();
        if (hubs.empty())
            return;
        const auto ordinary_steps = static_cast<u32>(tree_.steps.size());
        buffer<u32> hub_step(class_size_.size());
        for (u32& number : hub_step)
            number = none;
        for (const u32 hub : hubs) {
            u32& number = hub_step[class_of_[hub]];
            if (number == none) {
                number = static_cast<u32>(tree_.steps.size());
                tree_.steps.push_back({hub, 0, 0, none});
            }
            ++tree_.steps[tree_.step_of[hub] = number].pivots;
        }
        first_hub_step_ = ordinary_steps;
        for (u32 number = 0; number < ordinary_steps; ++number)
            if (step& own = tree_.steps[number]; own.parent == none)
                own.parent = hub_step[class_of_[own.state]];
    }

    /// Joins a step to its parent where that stores few zeros. It is then left with no pivots.
    constexpr void amalgamate() {
        buffer<u64> zeros(tree_.steps.size());
        step* const steps = tree_.steps.data();
        for (size_t number = 0, count = zeros.size(); number < count; ++number) {
            step& child = steps[number];
            if (child.parent >= first_hub_step_)
                continue;
            step& parent = steps[child.parent];
            const u64 pivots = child.pivots + parent.pivots;
            const u64 padding = zeros[number] + zeros[child.parent] +
                                u64{child.pivots} * (parent.pivots + parent.border - child.border);
            if (padding <= pivots * (pivots / 2 + parent.border) / entries_per_zero) {
                zeros[child.parent] = padding;
                parent.pivots += child.pivots;
                child.pivots = 0;
            }
        }
    }

    /// Numbers the fronts and the unknowns so that each subtree is consecutive, and ends with its root.
    constexpr void number() {
        const step* const steps = tree_.steps.data();
        const size_t count = tree_.steps.size();
        // First the number of fronts in each subtree, and then where the next of its subtrees will end.
        buffer<u32> extents(count);
        buffer<u32> class_extents(class_size_.size());
        u32 *const extent = extents.data(), *const class_extent = class_extents.data();
        for (size_t number = 0; number < count; ++number) {
            const step& own = steps[number];
            (own.parent != none ? extent[own.parent] : class_extent[class_of_[own.state]]) +=
                extent[number] += own.pivots != 0 ? 1 : 0;
        }
        u32 total = 0;
        for (u32& fronts : class_extents)
            if (fronts != 0)
                plan_.component_fronts.push_back(fronts = total += fronts);

        plan_.fronts = buffer<front>(total);
        parent_ = buffer<u32>(total);
        buffer<u32> front_of_step(count);
        front* const fronts = plan_.fronts.data();
        u32* const front_of = front_of_step.data();
        for (size_t number = count; number-- > 0;) {
            const step& own = steps[number];
            u32& end = own.parent != none ? extent[own.parent] : class_extent[class_of_[own.state]];
            const u32 own_end = end;
            end -= extent[number];
            extent[number] = own.pivots != 0 ? own_end - 1 : own_end;
            front_of[number] = own.pivots != 0 ? own_end - 1 : front_of[own.parent];
            if (own.pivots == 0)
                continue;
            fronts[own_end - 1].pivots = own.pivots;
            parent_[own_end - 1] = own.parent != none ? front_of[own.parent] : none;
            if (own.parent != none)
                ++fronts[front_of[own.parent]].children;
        }

        u32 unknowns = 0;
        for (front& each : plan_.fronts) {
            each.first = unknowns;
            unknowns += each.pivots;
        }
        plan_.states = buffer<u32>(unknowns);
        plan_.unknown_of = buffer<u32>(inside_.size());
        front_of_ = std::move(tree_.step_of);
        for (u32 state = 0, states = static_cast<u32>(inside_.size()); state < states; ++state) {
            if (inside_[state] != 0) {
                front& own = fronts[front_of_[state] = front_of[front_of_[state]]];
                plan_.states[plan_.unknown_of[state] = own.first + own.size++] = state;
            }
        }
        tree_ = {};
    }

    /// An unknown is in the border of every front on the way up to its own from that of an earlier neighbour.
    /// Counts it in their sizes, and lists it there if `lists` is not null.
    constexpr void trace_borders(u32* lists) {
        buffer<u32> latest_of(plan_.fronts.size());
        front* const fronts = plan_.fronts.data();
        const u32 *const first = graph_.first.data(), *const neighbour = graph_.columns.data();
        const u32 *const front_of = front_of_.data(), *const parent = parent_.data();
        u32* const latest = latest_of.data();
        u32 next = 0;
        for (const u32 state : plan_.states) {
            const u32 home = front_of[state], unknown = next++;
            if (lists != nullptr)
                lists[fronts[home].unknowns + (unknown - fronts[home].first)] = unknown;
            for (u32 entry = first[state]; entry != first[state + 1]; ++entry)
                for (u32 at = front_of[neighbour[entry]]; at < home && latest[at] != next;
                     latest[at] = next, ++fronts[at].size, at = parent[at])
                    if (lists != nullptr)
                        lists[fronts[at].unknowns + fronts[at].size] = unknown;
        }
    }

    constexpr void find_borders() {
        trace_borders(nullptr);
        elimination_size& size = plan_.size;
        // The entries of the fronts that wait for their parent, each with all those below it on the stack.
        buffer<double> waiting(plan_.fronts.size() + 1);
        double* top = waiting.data();
        size_t unknowns = 0;
        size_t entries = 0;
        const u32* parent = parent_.data();
        for (front& each : plan_.fronts) {
            const double dense = size.add_front(each.pivots, each.size);
            size.workspace = larger(size.workspace, *top + dense);
            top -= each.children;
            if (*parent++ != none) {
                top[1] = *top + dense;
                ++top;
            }
            each.unknowns = unknowns;
            each.entries = entries;
            unknowns += each.size;
            entries += packed_size(each.pivots, each.size);
            each.size = each.pivots;
        }
        // Whether the factors fit the limit is for the caller to ask. But the counts above must not have
        // overflowed.
        if (const double bytes = sizeof(u64) * size.entries; bytes > real(~size_t{0}))
            work_.require({.bytes = bytes});
        work_.spend(workload{.entries = real(unknowns) / 2});
        plan_.unknowns = buffer<u32>(unknowns);
        trace_borders(plan_.unknowns.data());
    }

    const sparse_matrix& graph_;
    const u32* class_of_;
    const state_set& inside_;
    job& work_;
    /// How many states of each class are inside.
    buffer<u32> class_size_;
    assembly_tree tree_;
    u32 first_hub_step_ = none;
    /// The front for each state, and the parent of each front.
    buffer<u32> front_of_;
    buffer<u32> parent_;
    elimination_plan plan_;
};

} // namespace knightwalk::detail
