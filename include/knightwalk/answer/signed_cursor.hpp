// Means and totals of values that may have either sign. The engines only add, so the gains and the losses are
// answered apart, and subtracted here.
#pragma once

#include <knightwalk/answer/endless_totals.hpp>
#include <knightwalk/answer/moves_cursor.hpp>

namespace knightwalk::detail {

/// To round the difference, both parts are rounded to more bits, which gives bounds on it. If those leave it
/// in doubt, as they do where the parts cancel, the bits are raised once, and then the exact parts decide.
template <form Form, bool IsWholeWalk>
class signed_cursor {
public:
    constexpr signed_cursor(const problem& posed, job& work) : posed_(posed), work_(work) {
        for (const bigint& value : posed.graph.labels.values)
            has_losses_ = has_losses_ || value.is_negative();
        if constexpr (Form == form::nearest) {
            if (!work.is_compile_time())
                open(inexact_, in_bits(posed, bits_ = posed.numbers.target.needed().bits));
        } else if constexpr (Form == form::residue) {
            if (parts_have_residues())
                open(inexact_, posed);
        }
        if (!inexact_.gains)
            open(exact_, posed);
    }

    constexpr answer<Form> at(i64 moves, u32 state) {
        posed_.range.moves.first = moves;
        if constexpr (Form != form::exact)
            if (maybe<answer<Form>> found = from_inexact_parts(moves, state))
                return std::move(*found);
        if (!exact_.gains)
            open(exact_, posed_);
        const auto [gain, loss] = exact_.at(moves, state);
        if (gain.is_infinite || loss.is_infinite)
            return endless(gain.is_infinite, loss.is_infinite, state);

        const backend& math = posed_.numbers.math();
        ratio value = exact_algebra{work_, math}.subtract(gain.value, loss.value);
        value.denominator = math.multiply(value.denominator, denominator());
        if (!loss.value.numerator.is_zero() || denominator() != 1) {
            work_.prepare(answer_cost::reduction(math, real(value.denominator.size())));
            value = lowest_terms(value, math);
        }
        if constexpr (Form == form::residue)
            return {residue_of(modular(posed_.numbers.modulus), value)};
        const bool is_negative = value.numerator.is_negative();
        if (is_negative)
            value.numerator = -value.numerator;
        if constexpr (Form == form::exact)
            return {std::move(value), false, is_negative};
        else if constexpr (Form == form::nearest)
            return {round_exact(value, posed_.numbers.target), false, is_negative};
    }

private:
    /// The parts of a difference that is in doubt get this many times the bits.
    static constexpr i64 widening = 4;

    template <form Own>
    struct parts {
        using part = std::conditional_t<IsWholeWalk, solve_cursor<Own>, moves_cursor<Own>>;

        owner<part> gains;
        /// None if no value is negative.
        owner<part> losses;

        constexpr std::pair<answer<Own>, answer<Own>> at(i64 moves, u32 state) {
            if (!losses)
                return {gains->at(moves, state), {}};
            return {gains->at(moves, state), losses->at(moves, state)};
        }
    };

    template <form Own>
    constexpr void open(parts<Own>& opened, problem part) {
        opened.gains.emplace(part, work_);
        part.asked.of_negative_values = true;
        if (has_losses_)
            opened.losses.emplace(part, work_);
    }

    [[nodiscard]] constexpr const bigint& denominator() const { return posed_.graph.labels.denominator; }

    /// A factor that a part's denominator shares with the modulus may cancel in the whole.
    [[nodiscard]] constexpr bool parts_have_residues() const {
        const u64 modulus = posed_.numbers.modulus;
        if (gcd(denominator(), bigint(modulus)) != 1 ||
            (has_losses_ && (IsWholeWalk || !posed_.graph.long_rows.empty())))
            return false;
        for (const u64 total : posed_.graph.totals)
            if (has_losses_ && total != 0 && gcd(total, modulus) != 1)
                return false;
        return true;
    }

    constexpr maybe<answer<Form>> from_inexact_parts(i64 moves, u32 state) {
        while (inexact_.gains) {
            const auto [gain, loss] = inexact_.at(moves, state);
            if (gain.is_infinite || loss.is_infinite)
                return endless(gain.is_infinite, loss.is_infinite, state);
            if constexpr (Form == form::residue) {
                const modular ring(posed_.numbers.modulus);
                return answer<Form>{ring.multiply(ring.subtract(gain.value, loss.value),
                                                  residue_of(ring, ratio{1, denominator()}))};
            } else {
                if (maybe<answer<Form>> found = rounded_difference(gain.value, loss.value))
                    return found;
                if (std::exchange(has_widened_, true))
                    break;
                open(inexact_, in_bits(posed_, bits_ *= widening));
            }
        }
        return nothing;
    }

    /// A rounded value is within half a unit in its last place of the true one. 0 is exact.
    static constexpr interval bounds_of(const rounded& value) {
        if (value.significand.is_zero())
            return {};
        return {value.significand * 2 - 1, value.significand * 2 + 1, value.exponent - 1};
    }

    [[nodiscard]] constexpr maybe<answer<Form>> rounded_difference(const rounded& gain,
                                                                   const rounded& loss) const {
        const interval above = bounds_of(gain), below = bounds_of(loss);
        if (above.high.is_zero() && below.high.is_zero())
            return answer<Form>{};
        work_.spend(answer_cost::rounding(posed_.numbers.target).operations);
        interval size = subtract(above, below, bits_ + 2);
        const bool is_negative = size.low.is_zero();
        if (is_negative)
            size = subtract(below, above, bits_ + 2);
        if (size.low.is_zero())
            return nothing;
        const enclosure bounds{size, exactly(denominator())};
        const format& target = posed_.numbers.target;
        maybe<rounded> value = round_bounds(bounds, target);
        if (!value && is_near_tie(size, target)) {
            work_.blame_tie(advice_on_a_tie(target));
            const double moves = real(posed_.graph.moves.columns.size());
            value = with_extra_digit(bounds, target,
                                     IsWholeWalk
                                         ? answer_cost::exact_solution(real(posed_.graph.size()))
                                         : answer_cost::exact_steps(moves, real(posed_.range.moves.first)),
                                     work_);
        }
        if (value)
            return answer<Form>{std::move(*value), false, is_negative};
        return nothing;
    }

    constexpr answer<Form> endless(bool gains_are_infinite, bool losses_are_infinite, u32 state) {
        if constexpr (IsWholeWalk) {
            if (gains_are_infinite && losses_are_infinite) {
                if (!endless_)
                    endless_.emplace(posed_.graph, posed_.numbers.math(), work_);
                return {{}, true, endless_->can_fall[state] != 0, endless_->has_no_limit(state)};
            }
        }
        return {{}, true, losses_are_infinite};
    }

    /// Its range is that of the answers that are still to be read.
    problem posed_;
    job& work_;
    bool has_losses_ = false;
    i64 bits_ = 0;
    bool has_widened_ = false;
    parts<Form> inexact_;
    parts<form::exact> exact_;
    owner<endless_totals> endless_;
};

} // namespace knightwalk::detail
