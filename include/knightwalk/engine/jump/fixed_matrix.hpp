// Bounds on a matrix in fixed point: its entries are whole numbers of a few digits, and share one exponent.
// Where it is dense, a product takes about a tenth of the time that it takes in wide floats.
//
// Each entry has a lower bound `low` and a `gap`, and lies from low to low + gap + 2. An entry outside the
// `pattern` is exactly 0. No entry is negative, so a product's low is low low, rounded down, and its gap is
// low gap + gap low + gap gap, and a little for each term to cover all that is rounded away.
#pragma once

#include <knightwalk/arithmetic/avx2.hpp>
#include <knightwalk/engine/step/costs.hpp>

namespace knightwalk::detail {

/// A template, so that only a program that needs it compiles it.
template <class Digit = u32>
class fixed_matrix {
public:
    /// The entries lie in tiles, whose products of digits sum to less than 2^64.
    static constexpr size_t side = avx2::digit_tile_side;
    static constexpr int bits_per_digit = avx2::tile_digit_bits;

    bool is_vectorised = avx2::available();

    fixed_matrix() = default;

    /// for_entries(visit) calls visit(row, column, bounds) at most once for each entry, and is called twice.
    template <class ForEntries>
    fixed_matrix(size_t rows, size_t columns, size_t digits, const ForEntries& for_entries)
        : fixed_matrix(rows, columns, digits) {
        maybe<bigint> top;
        for_entries([&](size_t, size_t, const interval& entry) {
            if (const bigint own = entry.exponent + entry.high.bits(); !entry.high.is_zero())
                top = larger(top.value_or(own), own);
        });
        exponent_ = top.value_or(0) - (bits() - 1);
        for_entries([&](size_t row, size_t column, const interval& entry) {
            if (!entry.high.is_zero())
                set(tiles_[row / side * across_ + column / side], row % side * side + column % side,
                    rescaled(entry, exponent_));
        });
    }

    [[nodiscard]] interval at(size_t row, size_t column) const {
        const tile& own = tiles_[row / side * across_ + column / side];
        const size_t index = row % side * side + column % side;
        if (own.pattern.empty() || (own.pattern[row % side] >> column % side & 1) == 0)
            return {};
        const bigint low = whole(own.low, index);
        return {low, low + whole(own.gap, index) + 2, exponent_};
    }

    /// About how many entries take part in a product. Those that round to 0 cost next to nothing.
    [[nodiscard]] double entries() const {
        double planes = 0;
        for (const tile& each : tiles_)
            for (const plane& digits : each.low)
                planes += digits.empty() ? 0 : 1;
        return planes * real(area_) / real(digits_);
    }

    /// By how many bits the largest gap is shorter than the largest entry.
    [[nodiscard]] i64 precision() const { return longest(&tile::low) - longest(&tile::gap); }

    /// The lower bounds, as a matrix of their own.
    [[nodiscard]] fixed_matrix lower_end() const {
        fixed_matrix lower = *this;
        for (tile& each : lower.tiles_)
            each.gap = buffer<plane>(each.gap.size());
        return lower;
    }

    /// `right` is square, and has as many digits.
    [[nodiscard]] fixed_matrix times(const fixed_matrix& right, job& work) const {
        fixed_matrix product(rows_, across_ * side, digits_);
        product.is_vectorised = is_vectorised;
        for (size_t first = 0; first < tiles_.size(); first += across_) {
            buffer<double> operations(across_);
            work.share_out(rows_ == 1 ? 1 : work.thread_count(), across_, [&](size_t column) {
                product.tiles_[first + column] =
                    tile_of_product(&tiles_[first], &right.tiles_[column], operations[column]);
            });
            for (const double each : operations)
                work.spend(each);
        }
        const i64 excess =
            larger<i64>(larger(product.longest(&tile::low), product.longest(&tile::gap)) - bits(), 0);
        for (tile& each : product.tiles_)
            if (!each.pattern.empty())
                each = {shifted_down(each.low, excess), shifted_down(each.gap, excess),
                        std::move(each.pattern)};
        product.exponent_ = exponent_ + right.exponent_ + (bits() - bits_per_digit + excess);
        return product;
    }

private:
    static constexpr u64 mask = (u64{1} << bits_per_digit) - 1;

    /// One digit of each entry of a tile, row by row. Empty if all are 0.
    using plane = buffer<Digit>;

    /// The lowest digits come first. A tile of zeros has no planes.
    struct tile {
        buffer<plane> low;
        buffer<plane> gap;
        /// A word for each row, with a bit for each column.
        buffer<u64> pattern;
    };

    fixed_matrix(size_t rows, size_t columns, size_t digits)
        : rows_(rows), across_(divide_up(columns, side)), area_(rows == 1 ? side : side * side),
          digits_(digits), tiles_(divide_up(rows, side) * across_) {}

    [[nodiscard]] i64 bits() const { return static_cast<i64>(digits_) * bits_per_digit; }

    static u64 digit_at(const buffer<plane>& planes, size_t place, size_t index) {
        return place < planes.size() && !planes[place].empty() ? planes[place][index] : 0;
    }

    void put(plane& digits, size_t index, u64 digit) const {
        if (digit == 0)
            return;
        if (digits.empty())
            digits = plane(area_);
        digits[index] = static_cast<Digit>(digit);
    }

    void set(tile& own, size_t index, const interval& entry) const {
        const bigint gap = entry.high - entry.low;
        own.low.resize(digits_);
        own.gap.resize(digits_);
        for (size_t place = 0; place < digits_; ++place) {
            put(own.low[place], index, digit_of(entry.low, static_cast<i64>(place), bits_per_digit));
            put(own.gap[place], index, digit_of(gap, static_cast<i64>(place), bits_per_digit));
        }
        own.pattern.resize(area_ / side);
        own.pattern[index / side] |= u64{1} << index % side;
    }

    static bigint whole(const buffer<plane>& planes, size_t index) {
        bigint value;
        for (size_t place = planes.size(); place-- > 0;)
            value.multiply_by(mask + 1, digit_at(planes, place, index));
        return value;
    }

    /// The bits of the longest low, or of the longest gap.
    [[nodiscard]] i64 longest(buffer<plane> tile::* part) const {
        i64 length = 0;
        for (const tile& each : tiles_) {
            size_t places = (each.*part).size();
            while (places != 0 && (each.*part)[places - 1].empty())
                --places;
            u64 any = 0;
            for (size_t index = 0; places != 0 && index < area_; ++index)
                any |= (each.*part)[places - 1][index];
            length = larger(length, (static_cast<i64>(places) - 1) * bits_per_digit + bit_length(any));
        }
        return length;
    }

    /// From a row of tiles and a column of them. With d digits, it leaves out the products of digits below
    /// place d - 1, which becomes place 0 of d + 2. It adds its work to `operations`.
    tile tile_of_product(const tile* row, const tile* column, double& operations) const {
        buffer<u64> low, gap, pattern(area_ / side);
        // For each row, at least the terms of any of its sums.
        u64 terms[side]{}, any = 0;
        const auto add = [&](buffer<u64>& sums, size_t place, const plane& a, const plane& b) {
            if (a.empty() || b.empty())
                return;
            sums.resize((digits_ + 2) * area_);
            add_product(&sums[place * area_], a.data(), b.data());
            operations += step_cost::per_digit_product * real(area_ * side);
        };
        for (size_t middle = 0; middle < across_; ++middle) {
            const tile &a = row[middle], &b = column[middle * across_];
            if (a.pattern.empty() || b.pattern.empty())
                continue;
            for (size_t own = 0; own < pattern.size(); ++own) {
                for (u64 left = a.pattern[own]; left != 0; left &= left - 1, ++terms[own])
                    pattern[own] |= b.pattern[static_cast<size_t>(std::countr_zero(left))];
                any |= pattern[own];
            }
            operations += step_cost::per_digit_read * real(side * side * digits_);
            for (size_t i = 0; i < a.low.size(); ++i) {
                for (size_t j = digits_ - 1 - i, place = 0; j < b.low.size(); ++j, ++place) {
                    add(low, place, a.low[i], b.low[j]);
                    add(gap, place, a.low[i], b.gap[j]);
                    add(gap, place, a.gap[i], b.low[j]);
                    add(gap, place, a.gap[i], b.gap[j]);
                }
            }
        }
        if (any == 0)
            return {};
        // In units of place 1, each of a term's four products has left out less than d - 1, and the 2 that
        // either factor may have beyond its gap adds less than 9 in all.
        const u64 lost_in_a_term = 4 * (digits_ - 1) + 9;
        gap.resize((digits_ + 2) * area_);
        for (size_t index = 0; index < area_; ++index)
            gap[area_ + index] +=
                (pattern[index / side] >> index % side & 1) * terms[index / side] * lost_in_a_term;
        operations += step_cost::per_fixed_digit * real(area_ * digits_);
        return {carried(std::move(low)), carried(std::move(gap)), std::move(pattern)};
    }

    /// Adds the lowest digit of each sum to `sums`, and the rest of it to the next place.
    void add_product(u64* sums, const Digit* left, const Digit* right) const {
#ifdef KNIGHTWALK_DETAIL_AVX2
        if (is_vectorised && rows_ == 1)
            return avx2::add_rows_times_tile<1>(sums, sums + area_, left, right);
        if (is_vectorised) {
            for (size_t first = 0; first < area_; first += 4 * side)
                avx2::add_rows_times_tile<4>(sums + first, sums + area_ + first, left + first, right);
            return;
        }
#endif
        for (size_t first = 0; first < area_; first += side) {
            u64 row[side]{};
            for (size_t middle = 0; middle < side; ++middle)
                for (size_t column = 0; column < side; ++column)
                    row[column] += u64{left[first + middle]} * right[middle * side + column];
            for (size_t column = 0; column < side; ++column) {
                sums[first + column] += row[column] & mask;
                sums[area_ + first + column] += row[column] >> bits_per_digit;
            }
        }
    }

    [[nodiscard]] buffer<plane> carried(buffer<u64> sums) const {
        buffer<plane> planes(sums.size() / area_);
        for (size_t place = 0; place < planes.size(); ++place) {
            u64* const sum = &sums[place * area_];
            for (size_t index = 0; index < area_; ++index) {
                if (place != 0)
                    sum[index] += (sum - area_)[index] >> bits_per_digit;
                put(planes[place], index, sum[index] & mask);
            }
        }
        return planes;
    }

    [[nodiscard]] buffer<plane> shifted_down(const buffer<plane>& planes, i64 count) const {
        buffer<plane> result(digits_);
        const auto dropped = static_cast<size_t>(count / bits_per_digit);
        for (size_t place = 0; place < digits_; ++place) {
            for (size_t index = 0; index < area_; ++index) {
                const u64 pair = digit_at(planes, place + dropped + 1, index) << bits_per_digit |
                                 digit_at(planes, place + dropped, index);
                put(result[place], index, pair >> count % bits_per_digit & mask);
            }
        }
        return result;
    }

    size_t rows_ = 0;
    /// The tiles in a row of them, and the entries in a tile.
    size_t across_ = 0;
    size_t area_ = 0;
    size_t digits_ = 0;
    buffer<tile> tiles_;
    bigint exponent_;
};

} // namespace knightwalk::detail
