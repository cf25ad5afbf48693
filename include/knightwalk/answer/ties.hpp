// What the cursors do when narrow bounds round to two different values.
#pragma once

#include <knightwalk/answer/costs.hpp>

namespace knightwalk::detail {

/// Whether bounds are so narrow that only a tie can leave their rounding in doubt.
constexpr bool is_near_tie(const interval& in_doubt, const format& target) {
    constexpr i64 bits_lost_on_the_way = 16;
    return is_narrow(in_doubt, target.needed().bits - bits_lost_on_the_way);
}

/// The value to one digit more, where it is on no tie. Nothing unless the caller allows that, and `settling`
/// the tie exactly is more than a moment's work.
constexpr maybe<rounded> with_extra_digit(const enclosure& bounds, format target, const cost& settling,
                                          const job& work) {
    if (!work.settings().extra_digit_on_tie || target.radix != format::kind::decimal ||
        (settling.operations < trial_operations && work.affords(settling)))
        return nothing;
    ++target.digits;
    return round_bounds(bounds, target);
}

constexpr const char* advice_on_a_tie(const format& target) {
    return target.radix == format::kind::decimal ? "ask for one more digit"
                                                 : "ask for a type with more digits";
}

} // namespace knightwalk::detail
