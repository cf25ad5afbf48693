// Reference answers for huge numbers of moves, by repeated squaring of the dense matrix.
#pragma once

#include "support/matrix.hpp"
#include "support/rounding.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace reference {

/// The total worth of being on any of `targets` after `moves` moves.
struct far_question {
    kw::square start;
    std::int64_t moves;
    std::vector<kw::square> targets;
};

/// Empty when the worth of some single move has no residue.
std::optional<std::uint64_t> far_residue(const setup& plan, measure by, const far_question& asked,
                                         std::uint64_t modulus);

/// Worked to 150 digits. No term is negative, so 10^18 moves cost only some 20 of them.
decimal_form far_decimal(const setup& plan, measure by, const far_question& asked, int digits);

} // namespace reference
