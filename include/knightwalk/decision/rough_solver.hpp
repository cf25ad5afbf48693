// Solves x = b + P x to about 44 bits, for the chances P of a strategy that surely leaves a subgame. Its
// results are only guesses.
//
// The method is BiCGSTAB (van der Vorst, 1992) over Gauss-Seidel sweeps. It needs no factors, which for a
// game of cards would be dense. The sweeps go in the postorder of a depth-first search, so only the moves
// that close a cycle see old values, and a game with few such targets is solved in as few iterations.
#pragma once

#include <knightwalk/decision/block_floats.hpp>

namespace knightwalk::detail {

template <choice_room Room>
class rough_solver {
    using vector = block_vector<Room.states>;

public:
    /// The caller fills in the chance of each of the subgame's moves, times 2^scalar_bits.
    array_up_to<i64, Room.moves> chances{};
    /// After start(), the caller calls iterate() for as long as this holds.
    bool is_running = false;

    /// Prepares for a new subgame. take_picks() must follow, once `chances` is filled in.
    constexpr void make_room_for(const auto& game) {
        size_ = game.size;
        make_room_in_each(game.first_move[game.first_choice[size_]], chances, columns_, entries_);
        make_room_in_each(size_, x_.items, residual_.items, shadow_.items, direction_.items, image_.items,
                          second_image_.items, rows_, path_, cursors_, first_);
        // A sparse residual would make a poor shadow, and the method would soon break down.
        constexpr u32 scrambler = 0x9e3779b9, shadow_bits = 12;
        for (u32 row = 0; row != size_; ++row)
            shadow_.items[row] = (row * scrambler >> (32 - shadow_bits)) + 1;
        shadow_.bits = shadow_bits;
    }

    /// Takes the rows of the choices that the subgame has picked.
    constexpr void take_picks(const auto& game) {
        constexpr u32 unseen = ~u32{0};
        for (u32 place = 0; place != size_; ++place)
            rows_[place] = unseen, cursors_[place] = game.first_move[game.picks[place]];
        u32 depth = 0, row = 0, entry = 0;
        // The state that exploring met first is the likeliest to be met again, so the search begins there.
        for (u32 root = 0; root != size_; ++root) {
            if (rows_[root] == unseen)
                rows_[path_[depth++] = root] = 0;
            while (depth != 0) {
                const u32 place = path_[depth - 1], end = game.first_move[game.picks[place] + 1];
                u32 at = cursors_[place];
                while (at != end && rows_[game.targets[at]] != unseen)
                    ++at;
                if ((cursors_[place] = at) != end) {
                    rows_[path_[depth++] = game.targets[at]] = 0;
                    continue;
                }
                for (at = game.first_move[game.picks[place]]; at != end; ++at)
                    columns_[entry] = game.targets[at], entries_[entry++] = chances[at];
                rows_[place] = row, first_[++row] = entry, --depth;
            }
        }
        while (entry-- != 0)
            columns_[entry] = rows_[columns_[entry]];
    }

    /// Begins to solve. Each entry of b is below 2^top in size, and right_side(place, shift) gives it times
    /// 2^shift.
    template <class RightSide>
    constexpr void start(i64 top, const RightSide& right_side) {
        // The first sweep can add up all the entries.
        const i64 shift = item_bits - bit_length(size_) - top;
        for (u32 place = 0; place != size_; ++place)
            residual_.items[rows_[place]] = right_side(place, shift);
        i64 any = 0;
        for (u32 row = 0; row != size_; ++row) {
            u128 sum = 0;
            for (u32 at = first_[row], end = first_[row + 1]; at != end; ++at)
                sum += u128(entries_[at]) * u128(columns_[at] < row ? residual_.items[columns_[at]] : 0);
            const i64 own = residual_.items[row] += static_cast<i64>(static_cast<u64>(sum >> scalar_bits));
            direction_.items[row] = own, x_.items[row] = 0, any |= own ^ own >> 63;
        }
        residual_.set_scale(any, -shift);
        direction_.set_scale(any, -shift);
        x_.set_scale(0, exponent_of_zero);
        rho_ = shadow_.dot(size_, residual_);
        goal_ = larger(residual_.top() - bits_gained, negligible);
        hopeless_ = residual_.top() + bits_gained;
        iterations_left_ = 2 * size_ + spare_iterations;
        is_running = true;
    }

    /// Makes one iteration, and returns its work.
    constexpr i64 iterate() {
        constexpr i64 per_iteration = 400, per_state = 24, per_move = 3;
        apply(direction_, image_);
        const block_scalar along = shadow_.dot(size_, image_), alpha = rho_ / along;
        x_.assign_sum(size_, x_, alpha, direction_);
        residual_.assign_sum(size_, residual_, -alpha, image_);
        is_running = residual_.top() > goal_ && residual_.top() < hopeless_ && --iterations_left_ != 0;
        if (is_running)
            stabilize(along);
        return per_iteration + per_state * size_ + per_move * first_[size_];
    }

    /// Every entry of x is at most 2 to this power in size.
    [[nodiscard]] constexpr i64 top_of_solution() const { return x_.top(); }

    /// An entry of x, rounded down.
    template <class Number>
    [[nodiscard]] constexpr Number solution(u32 place) const {
        return shifted<Number>(x_.items[rows_[place]], x_.exponent);
    }

private:
    /// The solver stops once the residual is shorter by `bits_gained`, or is below 2^negligible.
    static constexpr i64 bits_gained = 44, negligible = -2;
    /// Without rounding, there would be at most as many iterations as states.
    static constexpr u32 spare_iterations = 20;

    /// Sets `image` to `given` minus the result of one Gauss-Seidel sweep over it.
    constexpr void apply(const vector& given, vector& image) const {
        for (u32 row = 0; row != size_; ++row)
            image.items[row] = given.items[row];
        for (u32 row = 0, at = 0; row != size_; ++row) {
            u128 sum = 0;
            for (const u32 end = first_[row + 1]; at != end; ++at)
                sum += u128(entries_[at]) * u128(image.items[columns_[at]]);
            image.items[row] = static_cast<i64>(static_cast<u64>(sum >> scalar_bits));
        }
        i64 any = 0, own = 0;
        for (u32 row = 0; row != size_; ++row)
            own = image.items[row] = given.items[row] - image.items[row], any |= own ^ own >> 63;
        image.set_scale(any, given.exponent);
    }

    /// The second half of an iteration. `along` is the product of the shadow and the direction's image.
    constexpr void stabilize(const block_scalar& along) {
        apply(residual_, second_image_);
        const block_scalar omega =
            second_image_.dot(size_, residual_) / second_image_.dot(size_, second_image_);
        x_.assign_sum(size_, x_, omega, residual_);
        residual_.assign_sum(size_, residual_, -omega, second_image_);
        rho_ = shadow_.dot(size_, residual_);
        const block_scalar beta = rho_ / along / omega;
        is_running = residual_.top() > goal_ && beta.significand != 0;
        if (is_running) {
            direction_.assign_sum(size_, direction_, -omega, image_);
            direction_.assign_sum(size_, residual_, beta, direction_);
        }
    }

    u32 size_ = 0;
    /// The row of each state. The matrix and the vectors below are in the order of the rows.
    array_up_to<u32, Room.states> rows_{};
    array_up_to<u32, Room.states> first_{};
    array_up_to<u32, Room.moves> columns_{};
    array_up_to<i64, Room.moves> entries_{};
    /// The search's path, and each state's next move.
    array_up_to<u32, Room.states> path_{};
    array_up_to<u32, Room.states> cursors_{};

    vector x_, residual_, shadow_, direction_, image_, second_image_;
    block_scalar rho_;
    /// The solver stops once the top() of the residual is not between these.
    i64 goal_ = 0, hopeless_ = 0;
    u32 iterations_left_ = 0;
};

} // namespace knightwalk::detail
