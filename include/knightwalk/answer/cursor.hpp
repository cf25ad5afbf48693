// A cursor gives the answers to a problem one at a time, for numbers of moves that never fall. It picks the
// engine, and knows neither the model nor the number type: there is one for each form and each scope.
#pragma once

#include <knightwalk/answer/residue_cursor.hpp>
#include <knightwalk/answer/rounded_cursor.hpp>
#include <knightwalk/answer/solve_cursor.hpp>
#include <knightwalk/chain/process_builder.hpp>
#include <knightwalk/support/entry_point.hpp>

namespace knightwalk::detail {

enum class scope { moves, whole_walk };

/// Answers about a number of moves, from the step or the jump engine.
template <form Form>
class moves_cursor {
public:
    constexpr moves_cursor(const problem& posed, job& work)
        : steps_(process_of(posed, work)), engine_(for_process(posed), steps_, work) {}

    constexpr answer<Form> at(i64 moves, u32 state) {
        return {engine_.at(steps_.constant ? 0 : moves, state)};
    }

private:
    static constexpr process process_of(const problem& posed, job& work) {
        process steps = process_for(posed.graph, posed.asked, work);
        if (posed.is_negligible) {
            steps.initial = state_set(steps.states());
            steps.constant = true;
        }
        return steps;
    }

    /// An answer that never changes is read after no moves.
    [[nodiscard]] constexpr problem for_process(problem posed) const {
        if (steps_.constant)
            posed.range.moves = {};
        return posed;
    }

    process steps_;
    std::conditional_t<Form == form::exact, exact_cursor,
                       std::conditional_t<Form == form::nearest, rounded_cursor, residue_cursor>>
        engine_;
};

/// Owns a cursor. It calls it through pointers, so that only the file that opens it compiles the engines.
template <form Form, scope Scope>
class cursor {
    using implementation = std::conditional_t<Scope == scope::moves, moves_cursor<Form>, solve_cursor<Form>>;

    struct handle {
        implementation* self;
        answer<Form> (*at)(implementation& self, i64 moves, u32 state);
        void (*close)(implementation* self);
    };

    // These are not lambdas, which GCC 16 cannot call through a pointer in constant evaluation.
    static constexpr answer<Form> answer_from(implementation& self, i64 moves, u32 state) {
        return self.at(moves, state);
    }
    static constexpr void close(implementation* self) { delete self; }

public:
    /// The entry point.
    static constexpr handle call(const problem& posed, job& work) {
        return {new implementation(posed, work), answer_from, close};
    }

    /// It refers to the problem's chain and to the job.
    constexpr cursor(const problem& posed, job& work) : open_(enter<cursor>(posed, work)) {}

    cursor(const cursor&) = delete;
    cursor& operator=(const cursor&) = delete;
    constexpr ~cursor() { open_.close(open_.self); }

    /// The state and the number of moves must be within the problem's range.
    constexpr answer<Form> at(i64 moves, u32 state) { return open_.at(*open_.self, moves, state); }

private:
    handle open_;
};

} // namespace knightwalk::detail
