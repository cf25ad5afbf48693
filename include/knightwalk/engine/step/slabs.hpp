// How a pass over the states is cut up, for threads and for the cache.
#pragma once

#include <knightwalk/engine/sparse_matrix.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// Below this many states, sharing a pass among threads costs more than it saves.
inline constexpr size_t states_worth_threads = 16384;

/// A tile of this many states stays in a small second-level cache.
inline constexpr size_t smallest_tile = 2048;

constexpr size_t threads_for(const job& work, size_t states) {
    return states < states_worth_threads ? 1 : smaller(work.thread_count(), states / smallest_tile);
}

/// Calls pass(begin, end) on slabs that cover the states from 1 up to `states`. Returns whether any call
/// returned true.
template <class Pass>
constexpr bool any_slab(job& work, size_t states, const Pass& pass) {
    const size_t count = threads_for(work, states);
    if (count == 1)
        return pass(1, states);
    state_set results(count);
    const size_t length = divide_up(states, count);
    work.share_out(count, count, [&](size_t slab) {
        results[slab] =
            pass(larger<size_t>(slab * length, 1), smaller(slab * length + length, states)) ? 1 : 0;
    });
    for (const u8 result : results)
        if (result != 0)
            return true;
    return false;
}

/// Calls move(time, begin, end) so that the states from 1 up to `states` each make `times` moves, where a
/// move reads no state more than `band` away, and the moves alternate between two arrays.
///
/// A tile makes all its moves while it is in the cache. With each it gives up the states that depend on its
/// neighbours, and the wedges that this leaves at the seams are filled in afterwards.
template <class Move>
constexpr void in_tiles(job& work, size_t states, size_t band, size_t times, const Move& move) {
    const size_t threads = threads_for(work, states);
    const size_t tiles = states / larger(smallest_tile, 2 * times * band) / threads * threads;
    if (tiles < 2) {
        for (size_t time = 0; time < times; ++time)
            any_slab(work, states, [&](size_t begin, size_t end) { return move(time, begin, end), false; });
        return;
    }
    const auto seam = [&](size_t tile) { return static_cast<size_t>(u64{tile} * states / tiles); };
    work.share_out(threads, tiles, [&](size_t tile) {
        for (size_t time = 0; time < times; ++time)
            move(time, tile == 0 ? 1 : seam(tile) + time * band,
                 tile + 1 == tiles ? states : seam(tile + 1) - time * band);
    });
    work.share_out(threads, tiles - 1, [&](size_t tile) {
        for (size_t time = 1; time < times; ++time)
            move(time, seam(tile + 1) - time * band, seam(tile + 1) + time * band);
    });
}

} // namespace knightwalk::detail
