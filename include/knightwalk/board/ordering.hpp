// Orders of a walk's states in which the solve engine has little to fill in.
#pragma once

#include <knightwalk/board/walk_model.hpp>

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

/// The states by rows, and by columns.
inline buffer<buffer<u32>> orders_by_squares(const walk_model& model, size_t states) {
    buffer<square> keys(states);
    for (u32 state = 0; state < states; ++state)
        keys[state] = model.folding().first_image(model.square_of(state));
    buffer<buffer<u32>> orders;
    orders.push_back(sorted_states(keys));
    for (square& key : keys)
        key = {key.column, key.row};
    orders.push_back(sorted_states(keys));
    return orders;
}

} // namespace knightwalk::detail
