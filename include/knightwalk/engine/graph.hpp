// What follows from where a matrix has entries, whatever their weights.
#pragma once

#include <knightwalk/engine/sparse_matrix.hpp>

namespace knightwalk::detail {

template <class Predicate>
constexpr state_set states_where(size_t states, const Predicate& holds) {
    state_set chosen(states);
    for (size_t state = 0; state < states; ++state)
        chosen[state] = holds(state) ? 1 : 0;
    return chosen;
}

constexpr state_set complement(const state_set& states) {
    return states_where(states.size(), [&](size_t state) { return states[state] == 0; });
}

/// `found`, and every state that its entries lead to, in any number of moves.
constexpr state_set reachable(const sparse_matrix& graph, state_set found) {
    buffer<u32> pending;
    for (u32 state = 0; state < found.size(); ++state)
        if (found[state] != 0)
            pending.push_back(state);
    while (!pending.empty()) {
        const u32 state = pending.back();
        pending.pop_back();
        graph.for_row(state, [&](u32 next, u64) {
            if (std::exchange(found[next], u8{1}) == 0)
                pending.push_back(next);
        });
    }
    return found;
}

/// The classes of states that can all reach each other. An entry never leads to a class with a higher number.
struct components {
    buffer<u32> class_of;
    /// Every state, in the order of the classes.
    buffer<u32> states;
    u32 count = 0;

    /// Tarjan's algorithm, with a stack of its own: a path can be millions of states long.
    constexpr explicit components(const sparse_matrix& graph) : class_of(graph.size()) {
        struct visit {
            u32 state;
            u32 entry;
            u32 number;
        };
        constexpr u32 classed = ~u32{0};
        buffer<u32> lowest(graph.size());
        buffer<u32> open;
        buffer<visit> path;
        u32 visited = 0;
        const auto enter = [&](u32 state) {
            lowest[state] = ++visited;
            open.push_back(state);
            path.push_back({state, graph.first[state], visited});
        };
        for (u32 root = 0; root < graph.size(); ++root) {
            if (lowest[root] == 0)
                enter(root);
            while (!path.empty()) {
                visit& top = path.back();
                if (top.entry < graph.first[top.state + 1]) {
                    const u32 next = graph.columns[top.entry];
                    if (lowest[next] == 0) {
                        enter(next);
                    } else {
                        lowest[top.state] = smaller(lowest[top.state], lowest[next]);
                        ++top.entry;
                    }
                    continue;
                }
                if (lowest[top.state] == top.number) {
                    for (; lowest[top.state] != classed; open.pop_back()) {
                        lowest[open.back()] = classed;
                        class_of[open.back()] = count;
                        states.push_back(open.back());
                    }
                    ++count;
                }
                path.pop_back();
            }
        }
    }

    [[nodiscard]] constexpr u32 largest_size() const {
        buffer<u32> sizes(count);
        u32 largest = 0;
        for (const u32 number : class_of)
            largest = larger(largest, ++sizes[number]);
        return largest;
    }
};

/// The least number that every class's period divides, leaving out periods that would take it past `most`.
/// A class's period is what the lengths of all its cycles have in common.
constexpr i64 common_period(const sparse_matrix& graph, const components& classes, i64 most) {
    u64 common = 1;
    buffer<i64> depth(graph.size());
    buffer<u32> found;
    for (const u32 root : classes.states) {
        if (depth[root] != 0)
            continue;
        u64 period = 0;
        depth[root] = 1;
        found.push_back(root);
        for (size_t next = found.size() - 1; next < found.size(); ++next) {
            const u32 state = found[next];
            graph.for_row(state, [&](u32 target, u64) {
                if (classes.class_of[target] != classes.class_of[state])
                    return;
                if (depth[target] == 0) {
                    depth[target] = depth[state] + 1;
                    found.push_back(target);
                }
                period = gcd(magnitude(depth[state] + 1 - depth[target]), period);
            });
        }
        if (const u64 wider = common * (period / gcd(period, common));
            period != 0 && wider <= static_cast<u64>(most))
            common = wider;
    }
    return static_cast<i64>(common);
}

} // namespace knightwalk::detail
