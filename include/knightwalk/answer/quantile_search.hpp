// Finds a quantile of many moves, by asking about a few well-chosen numbers of moves.
#pragma once

#include <knightwalk/answer/comparison.hpp>
#include <knightwalk/answer/moves_cursor.hpp>

namespace knightwalk::detail {

[[noreturn]] inline void quantile_must_be_below_2_to_the_63() {
    message why;
    why << "the quantile is 2^63 moves or more, which is too large for std::int64_t";
    fail<number_range_error>(why.advise() << "ask for a lower level");
}

/// The logarithm of the chance of still going on soon falls along a straight line, so the secant method needs
/// few probes. A probe is a question of its own, which may jump, until that costs more than going on from
/// the last probe, in floats or by powers of the matrix. The powers are kept, so the later probes cost
/// little. Starts share their probes for as long as their quantiles are on the same side of each.
template <form Form>
class quantile_search {
public:
    /// `going_on` asks for the chance of still going on, which is to fall to `bound`. The quantile of a state
    /// is written to found[state - first].
    quantile_search(const problem& going_on, const ratio& bound, buffer<i64>& found, u32 first, job& work)
        : posed_(going_on), bound_(bound), found_(found), first_(first), work_(work),
          steps_(process_for(going_on.graph, going_on.asked, work, 1)),
          floats_({}, steps_, work, {false, rough_bits}) {}

    /// `too_few` moves are not enough for any of the `states`, and `spent` operations have shown that.
    void run(const buffer<u32>& states, i64 too_few, double spent) {
        question_cost_ = spent;
        buffer<start> starts(states.size());
        for (size_t index = 0; index < states.size(); ++index)
            starts[index].state = states[index];
        narrow(std::move(starts), layer_of_floats(), {too_few});
    }

private:
    /// The process's values after `floats.moves` moves. Once there are powers, only `bounds` is kept up.
    struct layer {
        float_stepper_in<short_floats>::layer floats;
        buffer<interval> bounds;
    };

    static constexpr i64 growth = 4;
    /// The floats are taken if they cost less than this many questions, which is about as many as remain.
    static constexpr double questions_to_come = 8;
    /// After this many probes between two ends, every second one is in the middle.
    static constexpr int most_secants_in_a_row = 8;
    /// The bits that doubles keep, and that the powers must keep.
    static constexpr i64 rough_bits = 20;
    /// The powers are chosen for this many times the moves at hand.
    static constexpr i64 reuses = 4;
    /// Going on from a probe tells one move from the next up to about this many, if it keeps `precision`
    /// bits.
    static constexpr i64 most_moves_stepped = i64{1} << 34, precision = 40;

    struct start {
        u32 state = nowhere;
        /// The `excess` at the last two probes.
        double earlier = 0;
        double latest = 0;
    };

    struct range {
        i64 too_few;
        /// 0 if none is known.
        i64 enough = 0;
        /// The moves of the last two probes, or 0.
        i64 earlier = 0;
        i64 latest = 0;
        int probes = 0;
    };

    /// `below` has made no more moves than are too few.
    void narrow(buffer<start> starts, layer below, range known) {
        while (!starts.empty() && known.enough != known.too_few + 1) {
            const i64 moves = next_probe(known, starts[starts.size() / 2]);
            maybe<layer> reached = stepped(below, moves);
            buffer<start> done = probe(starts, reached, moves);
            known = {known.too_few, known.enough, known.latest, moves,
                     known.probes + (known.enough != 0 ? 1 : 0)};
            if (starts.empty()) {
                starts = std::move(done), known.enough = moves;
                continue;
            }
            if (moves == max_i64)
                quantile_must_be_below_2_to_the_63();
            narrow(std::move(done), below, {known.too_few, moves, known.earlier, moves, known.probes});
            if (reached)
                below = std::move(*reached);
            known.too_few = moves;
        }
        for (const start& each : starts)
            found_[each.state - first_] = known.enough;
    }

    static i64 next_probe(const range& known, const start& guide) {
        const bool is_open = known.enough == 0;
        const i64 lowest = known.too_few + 1;
        const i64 highest =
            is_open ? smaller(known.too_few, max_i64 / growth) * growth + (growth - 1) : known.enough - 1;
        const i64 blind = is_open ? highest : lowest + (highest - lowest) / 2;
        if (known.earlier == 0 || guide.earlier == guide.latest ||
            (known.probes > most_secants_in_a_row && known.probes % 2 == 0))
            return blind;
        const double step =
            guide.latest / (guide.earlier - guide.latest) * real(known.latest - known.earlier);
        if (!(step > real(lowest - known.latest) - 2 && step < real(highest - known.latest) + 2) ||
            step > real(max_i64 / 2) || step < -real(max_i64 / 2))
            return blind;
        const i64 rounded_up = static_cast<i64>(step) + (step > 0 ? 1 : 0);
        return known.latest + larger(smaller(rounded_up, highest - known.latest), lowest - known.latest);
    }

    layer layer_of_floats() {
        layer result{floats_.now(), buffer<interval>(steps_.states())};
        for (size_t state = 0; state < steps_.states(); ++state)
            result.bounds[state] = floats_.bounds(state);
        return result;
    }

    /// Goes on from `below` to `moves`. Nothing if a question of its own is the better way.
    maybe<layer> stepped(const layer& below, i64 moves) {
        if (work_.settings().engine != engine::automatic || moves > most_moves_stepped ||
            !short_exponents_last(steps_, moves))
            return nothing;
        const i64 more = moves - below.floats.moves;
        const double worth = questions_to_come * question_cost_;
        if (!powers_) {
            const cost stepping = step_cost::float_stepping(steps_, precision, {false, rough_bits}, more);
            const cost powering = fixed_powers<>::estimate(steps_, precision, reuses * more);
            if (powering.operations > reuses * smaller(stepping.operations, worth) ||
                !work_.affords(powering)) {
                if (stepping.operations > worth || !work_.affords(stepping))
                    return nothing;
                floats_.now() = below.floats;
                floats_.advance_to(moves);
                return layer_of_floats();
            }
            powers_.emplace(steps_, work_, rough_bits, precision, most_moves_stepped, 0, reuses);
        }
        layer result{{{}, {}, moves}, powers_->advance(below.bounds, more, unlimited_operations)};
        if (result.bounds.empty())
            return nothing;
        return result;
    }

    /// Takes out and returns the starts for which `moves` are enough. `reached` may have the values by then.
    buffer<start> probe(buffer<start>& starts, const maybe<layer>& reached, i64 moves) {
        const interval divisor = divisor_of_floats(steps_, moves, precision);
        const double spent_before = work_.spent();
        owner<comparison<moves_cursor, Form>> question;
        buffer<start> done, rest;
        for (const start& each : starts) {
            maybe<compared> result =
                reached ? compare({reached->bounds[each.state], divisor}, bound_) : nothing;
            if (!result) {
                posed_.range = {{moves, moves}, starts.size() == 1 ? each.state : all_states, false};
                if (!question)
                    question.emplace(posed_, bound_, work_);
                result = question->at(moves, each.state);
            }
            (result->sign > 0 ? rest : done).push_back({each.state, each.latest, result->excess});
        }
        if (question)
            question_cost_ = work_.spent() - spent_before;
        starts = std::move(rest);
        return done;
    }

    problem posed_;
    const ratio& bound_;
    buffer<i64>& found_;
    u32 first_;
    job& work_;
    process steps_;
    float_stepper_in<short_floats> floats_;
    owner<fixed_powers<>> powers_;
    /// What the last question of its own took.
    double question_cost_ = 0;
};

} // namespace knightwalk::detail
