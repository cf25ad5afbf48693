// A table is made in phases, and a phase takes as many constant evaluations as it needs.
//
// A phase is a struct of plain arrays with a member `i64 resume(i64 left)`. `left` is the work that the
// evaluation may still do. The function takes short steps for as long as `left` is positive, subtracts the
// work of each, and returns what is left. So a positive result means that the phase has finished. Otherwise
// the next evaluation resumes a copy of it. Work is counted in statements, as Clang counts them, but only
// roughly: an evaluation that passes the compiler's limit is made again with less.
//
// A phase reads what others have found through result_of. Its loops index arrays and use no pointers, which
// take GCC several times as long and ten times the memory. If it outgrows an array it fails, and the table is
// too large. But it should not have much room to spare: without optimisation, GCC writes a result to the
// object file if the table's walk or model has internal linkage.
#pragma once

#include <knightwalk/support/basics.hpp>

#include <type_traits>

namespace knightwalk::detail {

/// The work of one evaluation. Clang allows 2^20 statements, and GCC about as much.
inline constexpr i64 usual_share = 400'000;

/// GCC frees nothing until a table is finished, and takes about 30 MB for each evaluation.
inline constexpr int most_evaluations = 160;
inline constexpr i64 most_work = most_evaluations * usual_share;

/// What resume() returns as soon as it knows that the table is too large.
inline constexpr i64 out_of_room = -max_i64;

template <class Phase>
struct paused {
    Phase phase{};
    i64 left = 0;
};

template <class Phase, int Number>
struct evaluation;

template <i64 Left>
struct unfinished;

// An evaluation that fails must give no error, so that it can be tried with a smaller share. One that has
// succeeded must not be made again. Each compiler needs its own way to that, with these three names:
// left_after is what the evaluation's resume() returned, and is ill-formed if it failed; recall() gives its
// outcome; and naming failed_step shows its error.

#ifdef __clang__

// Clang lets a reference fail in silence. With `pure`, it does not leave the evaluation to the run time.
template <class Phase, int Number, i64 Share>
[[gnu::pure]] constexpr paused<Phase> evaluate() {
    paused<Phase> next = evaluation<Phase, Number - 1>::outcome();
    next.left = next.phase.resume(Share);
    return next;
}

template <class Phase, int Number, i64 Share>
inline const paused<Phase>& attempt = evaluate<Phase, Number, Share>();

template <class Phase, int Number, i64 Share>
using left_after = std::integral_constant<i64, attempt<Phase, Number, Share>.left>;

template <class Phase, int Number, i64 Share>
constexpr const paused<Phase>& recall(int /*zero*/) {
    return attempt<Phase, Number, Share>;
}

template <class Phase, int Number>
using failed_step = unfinished<evaluate<Phase, Number, 1>().left>;

#else

// GCC remembers the result of a call, so this makes the evaluation only the first time. With no argument, GCC
// would also fold the inner call ahead of time, and keep three times as many copies of the phase.
template <class Phase, int Number, i64 Share>
constexpr paused<Phase> recall(int zero) {
    if constexpr (Number == 0) {
        return {};
    } else {
        paused<Phase> next = recall<Phase, Number - 1, evaluation<Phase, Number - 1>::share>(zero);
        next.left = next.phase.resume(Share);
        return next;
    }
}

template <class Phase, int Number, i64 Share>
using left_after = std::integral_constant<i64, recall<Phase, Number, Share>(0).left>;

template <class Phase, int Number>
inline constexpr paused<Phase> single_step = recall<Phase, Number, 1>(0);

template <class Phase, int Number>
using failed_step = unfinished<single_step<Phase, Number>.left>;

#endif

/// After a failure the share is divided by this, and it is multiplied by it again at regular intervals.
inline constexpr i64 share_ratio = 8;
inline constexpr int evaluations_between_raises = 16;

/// The largest share up to `Share` with which the evaluation succeeds, or 0 if even one step fails.
template <class Phase, int Number, i64 Share>
constexpr auto fitting_share() {
    if constexpr (requires { typename left_after<Phase, Number, Share>; })
        return Share;
    else if constexpr (Share == 1)
        return i64{0};
    else
        return fitting_share<Phase, Number, larger<i64>(Share / share_ratio, 1)>();
}

/// One of a phase's evaluations, which count from 1. Its `share` is 0 if it has failed, and neither function
/// may then be called.
template <class Phase, int Number>
struct evaluation {
    static constexpr i64 first_try =
        evaluation<Phase, Number - 1>::share * (Number % evaluations_between_raises == 0 ? share_ratio : 1);
    static constexpr i64 share = fitting_share<Phase, Number, smaller(first_try, usual_share)>();

    static constexpr i64 left() { return left_after<Phase, Number, share>::value; }
    static constexpr decltype(auto) outcome(int zero = 0) { return recall<Phase, Number, share>(zero); }
};

template <class Phase>
struct evaluation<Phase, 0> {
    static constexpr i64 share = usual_share;

    static constexpr paused<Phase> outcome() { return {}; }
};

struct phase_end {
    enum class kind { finished, too_large, failed };

    kind how = kind::finished;
    int evaluations = 0;
};

template <class Phase, int Number = 1>
constexpr auto run_to_end() {
    if constexpr (evaluation<Phase, Number>::share == 0)
        return phase_end{phase_end::kind::failed, Number};
    else if constexpr (evaluation<Phase, Number>::left() > 0)
        return phase_end{phase_end::kind::finished, Number};
    else if constexpr (evaluation<Phase, Number>::left() == out_of_room || Number == most_evaluations)
        return phase_end{phase_end::kind::too_large, Number};
    else
        return run_to_end<Phase, Number + 1>();
}

template <class Phase>
inline constexpr phase_end end_of = run_to_end<Phase>();

/// The last evaluation of a phase that has not failed.
template <class Phase>
using last_evaluation = evaluation<Phase, end_of<Phase>.evaluations>;

template <class Phase>
struct finished_evaluation : last_evaluation<Phase> {
    static_assert(
        end_of<Phase>.how == phase_end::kind::finished,
        "the table is too large for the compiler: see kw::write_c_header in <knightwalk/export.hpp>");
};

/// The phase as its last evaluation left it. A builder runs it as a stage first, to give a better error.
template <class Phase>
inline constexpr Phase result_of = finished_evaluation<Phase>::outcome().phase;

/// Naming failure_of<Phase>::error makes the compiler show why the phase failed, in one error.
template <class Phase>
using failure_of = failed_step<Phase, end_of<Phase>.evaluations>;

/// Takes the place of a stage that a table does not need.
struct no_phase {
    static constexpr i64 resume(i64 left) { return left; }
};

template <bool IsNeeded, class Stage>
using phase_if = std::conditional_t<IsNeeded, Stage, no_phase>;

// A stage is a phase, or a type with a static function verdict(), or both. That function may run further
// stages. It returns `accepted`, or else `too_large` or another of the types in refusals.hpp.

struct accepted {};
struct too_large {};

/// A stage that only gives a verdict.
template <bool Fits>
struct too_large_unless {
    static constexpr std::conditional_t<Fits, accepted, too_large> verdict() { return {}; }
};

template <class Stage>
constexpr auto run_stage() {
    constexpr bool is_phase = requires(Stage& phase) { phase.resume(usual_share); };
    if constexpr (end_of<phase_if<is_phase, Stage>>.how != phase_end::kind::finished)
        return too_large{};
    else if constexpr (!is_phase || requires { Stage::verdict(); })
        return Stage::verdict();
    else
        return accepted{};
}

/// Runs the stages in order, up to the first that is not accepted, and returns the last verdict. A stage is
/// not instantiated before its turn, so it may read the results of those before.
template <class Stage, class... Later>
constexpr auto run_stages() {
    using verdict = decltype(run_stage<Stage>());
    if constexpr (sizeof...(Later) != 0 && std::is_same_v<verdict, accepted>)
        return run_stages<Later...>();
    else
        return verdict{};
}

template <class... Stages>
constexpr auto all_finish() {
    return std::is_same_v<decltype(run_stages<Stages...>()), accepted>;
}

} // namespace knightwalk::detail
