// Multifrontal elimination (Duff and Reid), one strongly connected component at a time.
//
// It keeps the weights of the moves, which are the matrix's entries without their minus sign. Each pivot is
// the sum of the weights that leave its state, as in Grassmann, Taksar and Heyman's method. So nothing is
// ever subtracted, and in floating point every entry stays relatively accurate.
#pragma once

#include <knightwalk/engine/solve/linear_system.hpp>
#include <knightwalk/engine/solve/residue_kernels.hpp>

namespace knightwalk::detail {

/// The weights within a component are kept in two upper triangles. In the first, row i and column j have the
/// weight from i to j, and in the second that from j to i. A reversible system needs only the first.
template <class Ring>
class frontal_elimination {
public:
    using value = typename Ring::value;

    /// Writes the rows of each triangle, divided by their pivots, to `factors`.
    constexpr frontal_elimination(const Ring& ring, const linear_system& system, value* factors, job& work)
        : ring_(ring), system_(system), factors_(factors), work_(work), sides_(system.is_reversible ? 1 : 2),
          factor_size_(static_cast<size_t>(system.plan.size.entries)), depth_(panel_depth(ring)),
          per_step_(solve_cost::factoring(prices_for(ring), system.plan.size).operations /
                    (system.plan.size.products + system.plan.size.unknowns + 1)),
          place_of_(system.size()), places_(static_cast<size_t>(system.plan.size.widest) + 1) {}

    /// False if a pivot has no inverse.
    constexpr bool run() {
        const elimination_plan& plan = system_.plan;
        for (size_t component = 0; component + 1 < plan.component_fronts.size(); ++component) {
            const u32 end = system_.component_begin(component + 1);
            const front* const last = plan.fronts.data() + plan.component_fronts[component + 1];
            for (front_ = plan.fronts.data() + plan.component_fronts[component]; front_ != last; ++front_) {
                assemble(end);
                for (u32 child = 0; child < front_->children; ++child)
                    add_child();
                for (size_t first = 0; first < front_->pivots; first += depth_)
                    if (!eliminate(first, smaller<size_t>(first + depth_, front_->pivots)))
                        return false;
                if (front_->size > front_->pivots)
                    waiting_.push_back({front_, std::move(dense_)});
            }
        }
        return true;
    }

private:
    /// Waking the threads takes some microseconds, so only a longer update is shared.
    static constexpr double least_shared_operations = 1e5;

    struct eliminated_front {
        const front* shape = nullptr;
        buffer<value> dense;
    };

    /// Starts the front with its pivots' own moves. Its last column is for all that is outside the component,
    /// which ends before the unknown `end`.
    constexpr void assemble(u32 end) {
        size_ = size_t{front_->size} + 1;
        triangle_size_ = packed_size(size_, size_);
        dense_ = buffer<value>(sides_ * triangle_size_);
        u32* const place_of = place_of_.data();
        const u32* const unknowns = system_.plan.unknowns.data() + front_->unknowns;
        for (u32 place = 0; place < front_->size; ++place)
            place_of[unknowns[place]] = place;

        const u32* const scale = system_.scale.data();
        const bool is_outward = system_.direction == flow::out;
        for (size_t side = 0; side < sides_; ++side) {
            const sparse_matrix& moves =
                sides_ == 1 || is_outward == (side == 0) ? system_.others : system_.mirror;
            value* row = dense_.data() + side * triangle_size_;
            for (u32 place = 0, own = front_->first; place < front_->pivots; ++own, row += size_ - ++place) {
                moves.for_row(own, [&](u32 other, u64 weight) {
                    if (other > own && other < end)
                        row[place_of[other]] = ring_.add(
                            row[place_of[other]],
                            ring_.reduce_word(scale == nullptr ? weight
                                                               : weight * scale[is_outward ? own : other]));
                });
                if (side == 0)
                    row[size_ - 1] =
                        ring_.reduce_word(system_.leaving[own] * (scale == nullptr ? 1 : scale[own]));
            }
        }
    }

    constexpr void add_child() {
        const eliminated_front child = std::move(waiting_.back());
        waiting_.pop_back();
        const u32 *const unknowns = system_.plan.unknowns.data() + child.shape->unknowns, *const place_of =
                                                                                              place_of_
                                                                                                  .data();
        u32* const places = places_.data();
        for (u32 place = child.shape->pivots; place < child.shape->size; ++place)
            places[place] = place_of[unknowns[place]];
        places[child.shape->size] = front_->size;
        const size_t size = size_t{child.shape->size} + 1;
        for (size_t side = 0; side < sides_; ++side)
            extend_add(ring_, dense_.data() + side * triangle_size_, size_,
                       child.dense.data() + side * packed_size(size, size), size, child.shape->pivots,
                       places);
    }

    /// Eliminates one panel: the pivots from `first` up to `last`.
    constexpr bool eliminate(size_t first, size_t last) {
        value* const dense = dense_.data();
        for (size_t pivot = first; pivot < last; ++pivot) {
            if (pivot != first)
                update(pivot, pivot + 1, pivot - first);
            value* const row = dense + row_origin(pivot, size_);
            value leaving = row[size_ - 1];
            for (size_t column = pivot + 1; column + 1 < size_; ++column)
                leaving = ring_.add(leaving, row[column]);
            const maybe<value> inverse = ring_.inverse(leaving);
            if (!inverse)
                return false;
            value* const scaled = factors_ + front_->entries + row_origin(pivot, front_->size);
            for (size_t side = 0; side < sides_; ++side) {
                value *const from = row + side * triangle_size_, *const to = scaled + side * factor_size_;
                to[pivot] = *inverse;
                scale_row(ring_, to + pivot + 1, from + pivot + 1, front_->size - pivot - 1, to[pivot]);
                rows_[side][pivot - first] = from;
                scaled_[side][pivot - first] = to;
            }
        }
        const double depth = real(last - first),
                     operations = per_step_ *
                                  (depth + elimination_size::products_for(depth, real(front_->size - first)));
        if (operations > least_shared_operations && work_.thread_count() > 1)
            update_on_threads(last, last - first);
        else
            update(last, front_->size, last - first);
        work_.spend(operations);
        return true;
    }

    constexpr void update(size_t first, size_t last, size_t depth) {
        for (size_t side = 0; side < sides_; ++side)
            update_rows(ring_, dense_.data() + side * triangle_size_, size_, first, last,
                        panel<value>{rows_[side], scaled_[sides_ - 1 - side], depth});
    }

    /// Updates the rows from `first` on, in shares with equally many entries.
    constexpr void update_on_threads(size_t first, size_t depth) {
        constexpr size_t least_rows_per_share = 16; // with fewer, the dense kernel's tiles are mostly empty
        const size_t shares = smaller(work_.thread_count(), (size_ - first) / least_rows_per_share + 1);
        const size_t rows = front_->size - first;
        const auto boundary = [&](size_t share) {
            size_t row = 0;
            while (row < rows && u64{packed_size(row, rows)} * shares < u64{packed_size(rows, rows)} * share)
                ++row;
            return first + row;
        };
        work_.share_out(shares, shares,
                        [&](size_t share) { update(boundary(share), boundary(share + 1), depth); });
    }

    Ring ring_;
    const linear_system& system_;
    value* factors_;
    job& work_;
    size_t sides_;
    size_t factor_size_;
    size_t depth_;
    /// The estimate of the whole, shared evenly among its pivots and products.
    double per_step_;
    /// Where each unknown stands in the front at hand, and where each of a child's does.
    buffer<u32> place_of_;
    buffer<u32> places_;
    buffer<eliminated_front> waiting_;

    const front* front_ = nullptr;
    size_t size_ = 0;
    size_t triangle_size_ = 0;
    buffer<value> dense_;
    const value* rows_[2][deepest_panel]{};
    const value* scaled_[2][deepest_panel]{};
};

} // namespace knightwalk::detail
