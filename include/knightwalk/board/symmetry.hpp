#pragma once

#include <knightwalk/board/shortcuts.hpp>

namespace knightwalk::detail {

/// The rotations and reflections that leave a walk, and the square that a question names, as they are.
class symmetries {
public:
    /// The identity alone.
    constexpr symmetries() = default;

    /// On a bare unbounded board the axes could be anywhere. They go through `fixed` if that is one square,
    /// and else through `start`.
    constexpr symmetries(const walk& subject, const place& fixed, square start) {
        if (!has_known_rules(subject))
            return;
        const terrain& ground = terrain_of(subject.board());
        region frame = ground.extent;
        if (!ground.bounded) {
            frame = {};
            for (const square marked : ground.marked_squares)
                frame = frame.with(marked);
            if (fixed.is_single || frame.rows == 0)
                frame = region{}.with(fixed.is_single ? fixed.where : start);
        }
        sums_ = {frame.origin.row + frame.last().row, frame.origin.column + frame.last().column};
        diagonal_ = (sums_.row - sums_.column) / 2;
        const bool has_diagonal =
            ground.bounded ? frame.rows == frame.columns && ground.wraps_rows == ground.wraps_columns
                           : (sums_.row - sums_.column) % 2 == 0;
        const move_set& moves = moves_of(subject.piece());
        for (unsigned motion = 1; motion < (has_diagonal ? motions_of_a_square : transposes); ++motion)
            if ((!fixed.is_single || moved(motion, fixed.where) == fixed.where) &&
                keeps(motion, moves.leaps) && keeps(motion, moves.rays) && keeps(motion, ground))
                motions_[count_++] = motion;
    }

    [[nodiscard]] constexpr size_t size() const { return count_; }

    /// Where the symmetry `index` takes the square. Symmetry 0 is the identity. Images may coincide.
    [[nodiscard]] constexpr square image(size_t index, square where) const {
        return moved(motions_[index], where);
    }

private:
    // A motion is a set of these bits.
    static constexpr unsigned flips_rows = 1;
    static constexpr unsigned flips_columns = 2;
    static constexpr unsigned transposes = 4;
    static constexpr unsigned motions_of_a_square = 2 * transposes;

    static constexpr square moved(unsigned motion, square where, square sums, i64 diagonal) {
        const i64 row = (motion & transposes) != 0 ? where.column + diagonal : where.row;
        const i64 column = (motion & transposes) != 0 ? where.row - diagonal : where.column;
        return {(motion & flips_rows) != 0 ? sums.row - row : row,
                (motion & flips_columns) != 0 ? sums.column - column : column};
    }

    [[nodiscard]] constexpr square moved(unsigned motion, square where) const {
        return moved(motion, where, sums_, diagonal_);
    }

    static constexpr bool keeps(unsigned motion, const offset_set& offsets) {
        for (const auto& [offset, weight] : offsets)
            if (offsets.weight_of(moved(motion, offset, {}, 0)) != weight)
                return false;
        return true;
    }

    [[nodiscard]] constexpr bool keeps(unsigned motion, const terrain& ground) const {
        for (const square marked : ground.marked_squares) {
            const mark own = ground.marks.get(marked);
            const mark other = ground.marks.get(moved(motion, marked));
            if (own < first_link || other < first_link ? own != other
                                                       : moved(motion, ground.link_ends[own - first_link]) !=
                                                             ground.link_ends[other - first_link])
                return false;
        }
        return true;
    }

    unsigned motions_[motions_of_a_square]{};
    size_t count_ = 1;
    /// Twice the row and the column of the centre, which may lie between squares.
    square sums_;
    /// A square's row less its column, on the diagonal through the centre that transposing leaves in place.
    i64 diagonal_ = 0;
};

} // namespace knightwalk::detail
