// A walk as a model to explore: its squares are the states, and squares that are symmetric share a number.
#pragma once

#include <knightwalk/board/symmetry.hpp>

namespace knightwalk::detail {

/// About how many moves there are from a square of the bare board. Rays that wrap can be far longer.
constexpr double typical_move_count(const walk& subject) {
    const region& extent = terrain_of(subject.board()).extent;
    const move_set& moves = moves_of(subject.piece());
    const auto room = [&](i64 step, u64 side) {
        return step == 0 ? extent.area() : real(side) / real(magnitude(step)) / 2;
    };
    double count = real(moves.leaps.size());
    for (const weighted_offset& ray : moves.rays)
        count += smaller(room(ray.offset.row, extent.rows), room(ray.offset.column, extent.columns));
    return count;
}

/// Numbers the squares of a walk as exploring meets them. The walk must outlive this object.
class walk_model {
public:
    using state = square;

    constexpr walk_model(const walk& subject, const place& start, const symmetries& folding, i64 horizon)
        : subject_(&subject), ground_(&terrain_of(subject.board())), start_(start), folding_(folding),
          numbers_(window_of(subject, start, horizon)),
          long_weights_(moves_of(subject.piece()).long_weights.data()) {}

    /// Puts the squares of a random start in the place of the one start.
    constexpr void start_from(const buffer<square>& starts) {
        drawn_ = starts.data();
        drawn_count_ = starts.size();
    }

    [[nodiscard]] constexpr const terrain& ground() const { return *ground_; }
    [[nodiscard]] constexpr const place& start() const { return start_; }
    [[nodiscard]] constexpr const symmetries& folding() const { return folding_; }

    /// The square at which a state was first met.
    [[nodiscard]] constexpr square state_of(size_t number) const { return squares_[number]; }

    [[nodiscard]] message name_of(size_t number) const {
        return message() << "the square " << state_of(number);
    }

    /// `lost` for a pit, and `nowhere` for a wall or a square that has not been met.
    [[nodiscard]] constexpr u32 state_at(square where) const {
        return !ground_->is_bare && ground_->marks.get(where) == pit_mark ? lost : numbers_.get(where);
    }

    // The rest is what `explorable` asks for.

    [[nodiscard]] constexpr bool has_one_start() const { return start_.is_single; }

    template <class Visit>
    constexpr void for_each_start(const Visit& visit) {
        const terrain& ground = *ground_;
        for (size_t index = 0; index < drawn_count_; ++index)
            visit(drawn_[index], ending_on(ground.marks.get(drawn_[index])));
        if (start_.is_single && drawn_count_ == 0)
            visit(start_.where, ending_on(ground.marks.get(start_.where)));
        if (start_.is_single)
            return;
        numbers_.make_dense();
        for (square where; where.row < static_cast<i64>(ground.extent.rows); ++where.row)
            for (where.column = 0; where.column < static_cast<i64>(ground.extent.columns); ++where.column)
                if (const mark found = ground.is_bare ? 0 : ground.marks.get(where); found != wall_mark)
                    visit(where, found == 0 ? ending::none : ending_on(found));
    }

    template <class Visit>
    constexpr void for_each_move(u32 number, const Visit& visit) const {
        detail::for_each_move(parts_of(*subject_), state_of(number), visit);
    }

    [[nodiscard]] constexpr const bigint* long_weights() const { return long_weights_; }

    constexpr u32 number(const square& where) {
        const u32 known = numbers_.get(where);
        return known != nowhere ? known : add(where);
    }

    [[nodiscard]] constexpr u32 multiplicity(u32 number) const { return multiplicities_[number]; }

    [[nodiscard]] constexpr model_outline outline() const {
        // A ray of at most this length cannot pass the limits by itself.
        constexpr double longest_short_ray = 4096;
        const move_set& moves = moves_of(subject_->piece());
        const region& window = numbers_.window();
        const bool rides = moves.rays.size() != 0;
        const square leap = longest_leap(moves);
        const double open = larger(window.area() - real(ground_->marked_squares.size()), 1.0);
        const double diameter = rides
                                    ? 2
                                    : larger(leap.row == 0 ? 1 : real(window.rows) / real(leap.row),
                                             leap.column == 0 ? 1 : real(window.columns) / real(leap.column));
        return {.moves_per_state = typical_move_count(*subject_),
                .has_even_rows = true,
                .may_have_long_rows = rides && longest_ray(*ground_) > longest_short_ray,
                .multiplicity = real(folding_.size()),
                .diameter = diameter,
                .candidates = window.area(),
                .states = open / real(folding_.size())};
    }

    /// The number of states if the search keeps growing as it has, up to `horizon` moves or the sides of the
    /// board. 0 if it is too early to say.
    [[nodiscard]] constexpr double expected_states(const chain& partial, i64 horizon) const {
        // A smaller search says little, and costs little to continue.
        constexpr double least_squares = 4e5;
        constexpr double least_depth = 8;
        // At twice the depth there are twice the states along a line, and four times as many in a plane.
        constexpr double least_growth_in_a_plane = 3;

        const buffer<u32>& within = partial.within;
        const region& window = numbers_.window();
        const double depth = real(within.size());
        const double met = real(squares_.size());
        const double squares = met * real(folding_.size());
        const double marks = real(ground_->marked_squares.size());
        const bool may_be_walled_in = squares <= marks * marks;
        if (squares <= least_squares || depth <= least_depth || may_be_walled_in)
            return 0;
        region seen;
        for (size_t number = first_model_state; number < squares_.size(); ++number)
            seen = seen.with(squares_[number]);
        const double room = seen.rows > seen.columns ? real(window.rows) / real(seen.rows)
                                                     : real(window.columns) / real(seen.columns);
        const double farther = larger(smaller(real(horizon) / depth, room / 2), 1.0);
        const bool is_plane = real(within.back()) > least_growth_in_a_plane * real(within[within.size() / 2]);
        return smaller(met * farther * (is_plane ? farther : 1), window.area() / real(folding_.size()));
    }

private:
    constexpr u32 add(const square& where) {
        if (!numbers_.window().contains(where)) {
            widen_window();
            return number(where);
        }
        const auto added = static_cast<u32>(squares_.size());
        squares_.push_back(where);
        multiplicities_.push_back(number_images(added));
        return added;
    }

    /// Gives a state's number to its square and the images. Returns how many different squares they are.
    constexpr u32 number_images(u32 number) {
        const square where = squares_[number];
        numbers_.set(where, number);
        const size_t images = folding_.size();
        size_t fixing = 1;
        for (size_t index = 1; index < images; ++index) {
            const square image = folding_.image(index, where);
            fixing += image == where ? 1U : 0U;
            numbers_.set(image, number);
        }
        return static_cast<u32>(images / fixing);
    }

    /// Makes the window the whole board, since a rule has led farther than window_of() expected.
    constexpr void widen_window() {
        if (numbers_.window() == ground_->extent)
            fail<std::logic_error>(message() << "a fault in knightwalk: a rule led off the board");
        numbers_ = square_map(ground_->extent);
        for (u32 number = first_model_state; number < squares_.size(); ++number)
            number_images(number);
    }

    const walk* subject_;
    const terrain* ground_;
    place start_;
    const square* drawn_ = nullptr;
    size_t drawn_count_ = 0;
    symmetries folding_;
    square_map numbers_;
    const bigint* long_weights_;
    buffer<square> squares_ = buffer<square>(first_model_state);
    buffer<u32> multiplicities_ = buffer<u32>(first_model_state);
};

} // namespace knightwalk::detail
