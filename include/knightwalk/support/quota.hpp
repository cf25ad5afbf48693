// The caller's limits, and what a request has taken of them.
#pragma once

#include <knightwalk/support/refusal.hpp>

#include <type_traits>

namespace knightwalk::detail {

[[noreturn]] inline void too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c() {
    fail<limit_error>(message() << "this is too large for constant evaluation");
}

/// When a request that passes a limit is refused. A request is estimated in stages, so a refusal
/// `on_admission` lets it go on while it is cheap, as far as admit(), and can then name limits that are
/// enough for all of it.
enum class refusing { at_once, on_admission };

/// The part of a `job` that refuses. At run time it counts operations and memory, and in constant evaluation
/// statements.
class quota {
public:
    /// `advice` ends a refusal's message, and says what would work instead.
    constexpr quota(const options& settings, const char* advice, refusing when)
        : settings_(settings), advice_(advice), is_compile_time_(std::is_constant_evaluated()),
          awaits_admission_(when == refusing::on_admission) {}

    [[nodiscard]] constexpr const options& settings() const { return settings_; }
    [[nodiscard]] constexpr double spent() const { return spent_; }

    /// Ask this and not std::is_constant_evaluated(). The initialiser of a `const bool` is first tried as a
    /// constant even at run time, and a function that asked the standard library could pass that trial.
    [[nodiscard]] constexpr bool is_compile_time() const { return is_compile_time_; }

    [[nodiscard]] constexpr bool affords(const cost& work) const {
        if (is_compile_time_)
            return statements_ + work.statements <= statement_budget;
        // A request that is bound to be refused takes the way that it would with higher limits.
        if (is_past_limits_ && can_put_off(work, true))
            return true;
        const cost all = with_the_rest(work);
        return all.bytes <= real(settings_.max_memory) && all.operations <= real(settings_.max_operations);
    }

    /// `is_next` says that the work is about to be done, and is not just a forecast.
    constexpr void require(const cost& work, bool is_next = false) {
        if (!is_compile_time_) {
            foresee(work);
            if (is_past_limits_ || !affords(work))
                pass_limits(work, is_next);
        } else if (statements_ + work.statements > statement_budget) {
            too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c();
        }
    }

    /// Requires memory for work whose operations have been planned.
    constexpr void require_memory(double bytes) {
        if (held_ + engines_ * bytes > real(settings_.max_memory))
            require({.bytes = bytes});
    }

    /// Counts memory that stays in use to the end of the job.
    constexpr void hold(double bytes) {
        require_memory(bytes / engines_);
        held_ += bytes;
    }

    /// Counts operations that the caller will spend after the job.
    constexpr void set_aside(double operations) {
        require({.operations = operations});
        set_aside_ += operations;
    }

    /// Says that from here on so many engines of one size run side by side, of which each plans for itself.
    constexpr void run_side_by_side(double engines) { engines_ = engines; }

    /// Refuses the request if a refusal has been put off. From here on none is.
    constexpr void admit() {
        awaits_admission_ = false;
        if (is_past_limits_)
            request_must_be_within_the_limits({.known = needed_.known, .outlook = {}}, settings_, advice_);
    }

    /// Whether work that may have no end can go on. Its refusal is put off only while it takes little memory.
    [[nodiscard]] bool tolerates_open_ended(const cost& work) const {
        return (affords(work) && !is_past_limits_) ||
               (can_put_off(work, true) &&
                with_the_rest(work).bytes <= larger(real(settings_.max_memory), few_bytes));
    }

    [[noreturn]] void refuse_open_ended(const cost& work, const char* cause) const {
        open_ended_work_must_be_within_the_limits(most_of(needed_.known, with_the_rest(work)), settings_,
                                                  advice_, cause);
    }

    // The rest change only what a refusal says.

    /// Counts work that may turn out to be needed.
    constexpr void foresee(const cost& work) {
        if (!is_compile_time_)
            needed_.known = most_of(needed_.known, with_the_rest(work));
    }

    /// Says, in place of what was said before, what the stages to come usually cost.
    constexpr void look_ahead(const cost& work) {
        if (!is_compile_time_)
            needed_.outlook = with_the_rest(work);
    }

    /// Says that more parts like the one at work will follow, and usually multiply the whole by `factors`.
    constexpr void allow_for_parts(const cost& factors) { needed_.parts = factors; }

    /// Until this is called with null, the work serves only to settle a tie.
    constexpr void blame_tie(const char* advice) { tie_advice_ = advice; }

private:
    friend class job;

    /// A refusal is put off for no more than this, which explores a chain of some 300,000 states.
    static constexpr double operations_put_off = 6e7, bytes_put_off = 64 << 20;
    /// No more than a program takes for itself.
    static constexpr double few_bytes = 4 << 20;

    [[nodiscard]] constexpr cost with_the_rest(const cost& work) const {
        return {set_aside_ + spent_ + engines_ * work.operations, held_ + engines_ * work.bytes};
    }

    /// `is_next` is as for require().
    [[nodiscard]] bool can_put_off(const cost& work, bool is_next) const {
        return awaits_admission_ && with_the_rest(work).bytes <= bytes_put_off &&
               spent_ + (is_next ? engines_ * work.operations : 0) <= operations_put_off;
    }

    /// An estimate may fall short. Work that was let in is stopped only at twice the limit.
    void check_spending() {
        if (is_past_limits_ ? spent_ > operations_put_off : spent_ > 2 * real(settings_.max_operations)) {
            foresee({.operations = spent_ / engines_});
            pass_limits({}, false);
        }
    }

    /// Refuses the request, unless that can wait and `work` is cheap.
    KNIGHTWALK_DETAIL_COLD void pass_limits(const cost& work, bool is_next) {
        if (can_put_off(work, is_next))
            is_past_limits_ = true;
        else if (tie_advice_ != nullptr)
            side_of_a_tie_must_be_within_the_limits(tie_advice_);
        else
            request_must_be_within_the_limits(needed_, settings_, advice_);
    }

    options settings_;
    const char* advice_;
    bool is_compile_time_;
    bool awaits_admission_;
    /// Whether a refusal has been put off.
    bool is_past_limits_ = false;
    const char* tie_advice_ = nullptr;
    needs needed_;
    double engines_ = 1;
    double held_ = 0;
    double set_aside_ = 0;
    double spent_ = 0;
    double statements_ = 0;
};

} // namespace knightwalk::detail
