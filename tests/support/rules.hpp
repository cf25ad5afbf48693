// The rules of a walk, stated as plainly as possible and sharing no logic with the library.
#pragma once

#include "support/exact.hpp"
#include "support/setup.hpp"

#include <optional>
#include <vector>

namespace reference {

/// Whether a move is worth its probability or the number of paths that it stands for.
enum class measure { chance, paths };

struct step {
    std::optional<kw::square> to; ///< Empty when the move loses the piece.
    rational worth;
};

/// Everything that can happen next to a piece that stands on an open square or a goal.
std::vector<step> steps_from(const setup& plan, kw::square from, measure by);

} // namespace reference
