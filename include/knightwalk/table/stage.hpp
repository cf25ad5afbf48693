// A table is made in stages, each a constant evaluation of its own. A stage that fails, on a mistake or a
// limit, gives one error, and the compiler keeps quiet about all that depends on it.
#pragma once

#include <type_traits>

namespace knightwalk::detail {

template <class Stage>
struct finished {
    decltype(Stage::run()) result = Stage::run();
    bool is_finished = true;
};

template <bool IsFinished>
struct unfinished;

// Clang would repeat the error of a constexpr variable at each use. A reference fails in silence, and the
// stage is then run again for its error. GCC reports a variable once, and cannot read through such a
// reference.
#ifdef __clang__
template <class Stage>
inline const finished<Stage>& outcome_of = finished<Stage>{};

template <class Stage>
using failure_of = unfinished<finished<Stage>{}.is_finished>;
#else
template <class Stage>
inline constexpr finished<Stage> outcome_of{};

template <class Stage>
using failure_of = unfinished<outcome_of<Stage>.is_finished>;
#endif

/// Unless this holds, a builder returns failure_of<Stage>::error.
template <class Stage>
concept succeeds = requires { typename std::bool_constant<outcome_of<Stage>.is_finished>; };

template <class Stage>
inline constexpr const auto& result_of = outcome_of<Stage>.result;

} // namespace knightwalk::detail
