// A chain in the form that the solve engine takes.
#pragma once

#include <knightwalk/chain/chain.hpp>
#include <knightwalk/engine/solve/linear_system.hpp>

namespace knightwalk::detail {

/// The states in the order of their keys, by merging runs of doubling length.
inline buffer<u32> sorted_states(const buffer<square>& keys) {
    buffer<u32> order(keys.size());
    for (u32 state = 0; state < order.size(); ++state)
        order[state] = state;
    buffer<u32> merged(keys.size());
    for (size_t run = 1; run < order.size(); run *= 2, order.swap(merged)) {
        for (size_t begin = 0; begin < order.size(); begin += 2 * run) {
            const size_t middle = smaller(begin + run, order.size());
            const size_t end = smaller(middle + run, order.size());
            for (size_t to = begin, a = begin, b = middle; to < end; ++to)
                merged[to] =
                    order[a == middle || (b < end && precedes(keys[order[b]], keys[order[a]])) ? b++ : a++];
        }
    }
    return order;
}

/// It offers the states by rows, by columns, and from the last met to the first, which suits corridors.
inline markov_chain as_markov_chain(const chain& source) {
    const explorer& atlas = source.atlas;
    markov_chain result{source.moves, source.totals, {}};
    buffer<square> keys(atlas.size());
    buffer<u32> latest_first(atlas.size());
    for (u32 state = 0; state < keys.size(); ++state) {
        keys[state] = atlas.folding.first_image(atlas.squares[state]);
        latest_first[keys.size() - 1 - state] = state;
    }
    result.orders.push_back(sorted_states(keys));
    for (square& key : keys)
        key = {key.column, key.row};
    result.orders.push_back(sorted_states(keys));
    result.orders.push_back(std::move(latest_first));
    return result;
}

} // namespace knightwalk::detail
