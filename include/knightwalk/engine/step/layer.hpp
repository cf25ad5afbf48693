#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/engine/step/kernels.hpp>
#include <knightwalk/engine/step/slabs.hpp>

namespace knightwalk::detail {

/// 4 where the processor has AVX2, and 1 elsewhere and in constant evaluation. No answer depends on it.
constexpr size_t native_width(const job& work) {
    return !work.is_compile_time() && avx2::available() ? vector_width : 1;
}

/// A non-negative integer for each state, as a stack of planes of digits. Between carries the planes are
/// independent, so each is taken through several moves while it is in the cache.
///
/// Every operation covers the first `active` states. What the others hold afterwards has no meaning,
/// unless they have never been active: then they are still 0.
class layer {
public:
    constexpr layer(size_t states, size_t width, job& work)
        : work_(work), states_(states), width_(width), spare_(new_plane()), carries_(states) {
        add_plane();
    }

    [[nodiscard]] constexpr size_t digits() const { return live_planes_ * width_; }

    /// Digit `index` of state s is at [s * width].
    [[nodiscard]] constexpr u64* digit_row(size_t index) {
        while (index >= digits())
            add_plane();
        return lanes(planes_[index / width_]) + index % width_;
    }

    /// The layer must have been carried.
    [[nodiscard]] constexpr bigint value(size_t state) const {
        return integer_from_digits<bigint>(digits(), [&](size_t index) {
            const buffer<u64>& plane = planes_[index / width_];
            return plane[padding(plane) + state * width_ + index % width_];
        });
    }

    /// Sets the value of a state that has had only one digit so far.
    constexpr void set(size_t state, const bigint& value) {
        for (size_t index = 0; index == 0 || static_cast<i64>(index) * digit_bits < value.bits(); ++index)
            digit_row(index)[state * width_] = digit_of(value, static_cast<i64>(index), digit_bits);
    }

    /// How often, up to `wanted`, a grouped factor can be applied to a carried layer in one run.
    static constexpr size_t run_length(const factor& step, i64 wanted) {
        // A gain of 1 never fills a lane, but a longer run would leave the tiles nothing to share.
        constexpr i64 longest_run = 16;
        size_t times = 1;
        for (u64 load = step.gain;
             static_cast<i64>(times) < smaller(wanted, longest_run) && load * step.gain <= lane_capacity;
             load *= step.gain)
            ++times;
        return times;
    }

    /// `times` is 1 unless run_length() allows more. The layer may be left in need of a carry.
    constexpr void apply(const factor& step, size_t times, size_t active) {
        if (load_ > (step.grouped ? lane_capacity : max_u64) / step.gain)
            carry(active);
        if (!step.grouped) {
            multiply(step, active);
            return;
        }
        for (size_t index = 0; index < live_planes_; ++index)
            add(step, planes_[index], times, active);
        for (size_t time = 0; time < times; ++time)
            load_ *= step.gain;
    }

    constexpr void carry(size_t active) {
        if (load_ != 1)
            carry_from(0, active);
    }

    struct truncation {
        size_t dropped_digits = 0;
        bool is_exact = true;
    };

    /// Drops the low digits of a carried layer until `capacity` are left, a whole number of planes. It rounds
    /// up, so that only 0 becomes 0.
    constexpr truncation truncate(size_t capacity, size_t active) {
        size_t used = digits();
        while (used > capacity && !any_nonzero(digit_row(used - 1), active))
            --used;
        if (used <= capacity)
            return {};
        const size_t dropped = used - capacity;
        const buffer<u64*> rows = digit_rows();
        const bool inexact =
            any_slab(work_, active, [&, row = rows.data(), width = width_](size_t begin, size_t end) {
                u64 any = 0;
                for (size_t at = begin * width; at != end * width; at += width) {
                    u64 remainder = 0;
                    for (size_t index = 0; index < dropped; ++index)
                        remainder |= row[index][at];
                    for (size_t index = 0; index < capacity; ++index)
                        row[index][at] = row[index + dropped][at];
                    row[0][at] += remainder != 0 ? 1 : 0;
                    any |= remainder;
                }
                return any != 0;
            });
        live_planes_ = capacity / width_;
        carry_from(0, active);
        return {dropped, !inexact};
    }

    /// Whether every value of a carried layer is 0 or at least 2^bits.
    [[nodiscard]] constexpr bool is_zero_or_at_least(i64 bits, size_t active) {
        const auto boundary = static_cast<size_t>(bits / digit_bits);
        const buffer<u64*> rows = digit_rows();
        const auto has_small_value = [&, row = rows.data()](size_t begin, size_t end) {
            for (size_t at = begin * width_; at != end * width_; at += width_) {
                u64 above = row[boundary][at] >> bits % digit_bits;
                for (size_t index = boundary + 1; above == 0 && index < rows.size(); ++index)
                    above = row[index][at];
                for (size_t index = 0; above == 0 && index <= boundary; ++index)
                    if (row[index][at] != 0)
                        return true;
            }
            return false;
        };
        return boundary < rows.size() && !any_slab(work_, active, has_small_value);
    }

private:
    [[nodiscard]] constexpr buffer<u64*> digit_rows() {
        buffer<u64*> rows(digits());
        for (size_t index = 0; index < rows.size(); ++index)
            rows[index] = digit_row(index);
        return rows;
    }

    [[nodiscard]] constexpr buffer<u64> new_plane() const { return buffer<u64>((states_ + 1) * width_); }

    /// Aligns the lanes, since a vector that straddles two cache lines takes twice as long to load.
    [[nodiscard]] constexpr size_t padding(const buffer<u64>& plane) const {
        return width_ == 1 ? 0 : (0 - reinterpret_cast<std::uintptr_t>(plane.data()) / sizeof(u64)) % 4;
    }

    [[nodiscard]] constexpr u64* lanes(buffer<u64>& plane) const { return plane.data() + padding(plane); }

    /// A plane that was in use before keeps what it held.
    constexpr void add_plane() {
        if (live_planes_++ == planes_.size())
            planes_.push_back(new_plane());
    }

    constexpr bool any_nonzero(const u64* row, size_t active) {
        return any_slab(work_, active, [&](size_t begin, size_t end) {
            for (size_t state = begin; state != end; ++state)
                if (row[state * width_] != 0)
                    return true;
            return false;
        });
    }

    constexpr void add_rows(const factor& step, const u64* from, u64* to, size_t begin, size_t end) const {
#ifdef KNIGHTWALK_DETAIL_AVX2
        if (width_ == 4)
            return add_groups_of_vectors(step.matrix, from, to, begin, end);
#endif
        add_groups(step.matrix, from, to, begin, end);
    }

    /// Takes one plane through `times` moves.
    constexpr void add(const factor& step, buffer<u64>& plane, size_t times, size_t active) {
        u64* const sides[2] = {lanes(plane), lanes(spare_)};
        in_tiles(work_, active, step.band, times, [&](size_t time, size_t begin, size_t end) {
            add_rows(step, sides[time % 2], sides[1 - time % 2], begin, end);
        });
        if (times % 2 == 1)
            plane.swap(spare_);
    }

    constexpr void multiply(const factor& step, size_t active) {
        bool carrying = false;
        for (size_t index = 0; index < live_planes_; ++index) {
            const u64* const from = lanes(planes_[index]);
            u64* const to = lanes(spare_);
            carrying = any_slab(work_, active, [&](size_t begin, size_t end) {
                return width_ == 1 ? multiply_digits<1>(step.matrix, from, to, carries_.data(), begin, end)
                                   : multiply_digits<4>(step.matrix, from, to, carries_.data(), begin, end);
            });
            planes_[index].swap(spare_);
        }
        carry_from(live_planes_, active, carrying);
    }

    /// Carries from plane `index` upwards, adding planes until nothing is left to carry.
    constexpr void carry_from(size_t index, size_t active, bool carrying = false) {
        for (; index < live_planes_ || carrying; ++index) {
            const bool is_reused = index == live_planes_ && index < planes_.size();
            if (index == live_planes_)
                add_plane();
            u64* const plane = lanes(planes_[index]);
            carrying = any_slab(work_, active, [&](size_t begin, size_t end) {
                if (is_reused)
                    for (u64 *lane = plane + begin * width_, *const stop = plane + end * width_; lane != stop;
                         ++lane)
                        *lane = 0;
                return width_ == 1 ? carry_digits<1>(plane, carries_.data(), begin, end)
                                   : carry_digits<4>(plane, carries_.data(), begin, end);
            });
        }
        load_ = 1;
    }

    job& work_;
    size_t states_;
    size_t width_;
    buffer<buffer<u64>> planes_;
    size_t live_planes_ = 0;
    buffer<u64> spare_;
    /// All 0 between operations.
    buffer<u64> carries_;
    /// No lane holds more than this many times the largest digit.
    u64 load_ = 1;
};

} // namespace knightwalk::detail
