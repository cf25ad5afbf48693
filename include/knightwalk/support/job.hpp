#pragma once

#include <knightwalk/support/refusal.hpp>

#include <type_traits>

namespace knightwalk::detail {

[[noreturn]] inline void too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c() {
    fail<limit_error>(message() << "this is too large for constant evaluation");
}

/// When a request that passes a limit is refused. A request is estimated in stages, so a refusal
/// `on_admission` lets the cheap ones go on until job::admit(), and can name a limit that is enough for all
/// of them.
enum class refusing { at_once, on_admission };

/// One request at work: it holds the caller's limits, counts what is spent, and reports progress.
class job {
public:
    /// `advice` ends a refusal's message, and says what would work instead.
    constexpr job(const options& settings, const char* advice, refusing when = refusing::at_once)
        : settings_(settings), advice_(advice), is_compile_time_(std::is_constant_evaluated()),
          awaits_admission_(when == refusing::on_admission) {}

    job(const job&) = delete;
    job& operator=(const job&) = delete;

    constexpr ~job() {
        if (team_ != nullptr)
            delete team_;
    }

    [[nodiscard]] constexpr const options& settings() const { return settings_; }

    /// Ask this and not std::is_constant_evaluated(). The initialiser of a `const bool` is first tried as a
    /// constant even at run time, and a function that asked the standard library could pass that trial.
    [[nodiscard]] constexpr bool is_compile_time() const { return is_compile_time_; }

    [[nodiscard]] constexpr bool affords(const cost& work) const {
        if (is_compile_time_)
            return statements_ + work.statements <= statement_budget;
        const cost all = with_the_rest(work);
        return all.bytes <= real(settings_.max_memory) && all.operations <= real(settings_.max_operations);
    }

    /// Counts work that may turn out to be needed in the figures of any later refusal.
    constexpr void foresee(const cost& work) {
        if (!is_compile_time_)
            needed_.known = most_of(needed_.known, with_the_rest(work));
    }

    /// Says that the stages to come usually multiply the operations and the memory by these `factors`.
    constexpr void allow_for(const cost& factors) { needed_.factors = factors; }

    /// Says, in place of what was said before, what the stages to come usually cost.
    constexpr void look_ahead(const cost& work) {
        if (!is_compile_time_)
            needed_ = {needed_.known, with_the_rest(work)};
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

    /// The same for work that may have no end. Its refusal is never put off, and begins with `cause`.
    constexpr void require(const cost& work, const char* cause) {
        if (!is_compile_time_ && !affords(work)) {
            foresee(work);
            refuse(cause);
        }
        require(work);
    }

    /// Requires `work`, and counts it in what progress is a share of.
    constexpr void plan(const cost& work) {
        require(work, true);
        if (work.operations > 0)
            planned_ = larger(planned_, spent_ + work.operations);
        statements_ += work.statements;
    }

    /// Counts work that is likely to follow in what progress is a share of.
    constexpr void expect(double operations) { planned_ = larger(planned_, spent_ + operations); }

    /// Requires and spends work that comes before the whole is known. Progress is no share of it.
    constexpr void prepare(const cost& work) {
        require(work);
        statements_ += work.statements;
        spend(work.operations);
    }

    /// Counts memory that stays in use to the end of the job.
    constexpr void hold(double bytes) {
        require({.bytes = bytes});
        held_ += bytes;
    }

    /// Counts operations that the caller will spend after the job.
    constexpr void set_aside(double operations) {
        require({.operations = operations});
        set_aside_ += operations;
    }

    constexpr void spend(double operations) {
        spent_ += operations;
        if (spent_ >= next_report_ && !is_compile_time_)
            report();
    }

    /// Refuses the request if a refusal has been put off. From here on none is.
    constexpr void admit() {
        awaits_admission_ = false;
        if (is_past_limits_) {
            look_ahead({});
            refuse();
        }
    }

    /// Until this is called with null, the work serves only to settle a tie, and a refusal says so.
    constexpr void blame_tie(const char* advice) {
        if (advice != nullptr)
            admit();
        tie_advice_ = advice;
    }

    /// Starts the count of operations again, for an object that answers many requests.
    constexpr void begin_request() {
        spent_ = planned_ = share_done_ = 0;
        needed_ = {};
        next_report_ = report_interval;
    }

    [[nodiscard]] constexpr size_t thread_count() const { return settings_.threads.count; }

    /// Calls task(0) to task(count - 1), on the caller's threads if they are worth using.
    template <class Task>
    constexpr void share_out(size_t useful_threads, size_t count, const Task& task) {
        if (count < 2 || useful_threads < 2 || is_compile_time_) {
            for (size_t number = 0; number < count; ++number)
                task(number);
            return;
        }
        if (team_ == nullptr)
            team_ = settings_.threads.hire(settings_.threads.count);
        team_->run([](const void* shared, size_t number) { (*static_cast<const Task*>(shared))(number); },
                   &task, count);
    }

private:
    static constexpr double report_interval = 4e6;
    /// A refusal is put off for no more than this, which explores a chain of some 300,000 states.
    static constexpr double operations_put_off = 6e7, bytes_put_off = 64 << 20;

    [[nodiscard]] constexpr cost with_the_rest(const cost& work) const {
        return {set_aside_ + spent_ + work.operations, held_ + work.bytes};
    }

    void report() {
        // An estimate may fall short. Work that was let in is stopped only at twice the limit.
        if (is_past_limits_ ? spent_ > operations_put_off : spent_ > 2 * real(settings_.max_operations)) {
            foresee({.operations = spent_});
            pass_limits({}, false);
        }
        next_report_ = spent_ + report_interval;
        if (planned_ > 0)
            share_done_ = larger(share_done_, smaller(spent_ / planned_, 1.0));
        if (!settings_.progress(share_done_))
            fail<cancelled>(message() << "the request was cancelled");
    }

    /// Refuses the request, unless that can wait and `work` is cheap.
    KNIGHTWALK_DETAIL_COLD void pass_limits(const cost& work, bool is_next) {
        if (!awaits_admission_ || held_ + work.bytes > bytes_put_off ||
            spent_ + (is_next ? work.operations : 0) > operations_put_off)
            refuse();
        is_past_limits_ = true;
    }

    [[noreturn]] void refuse(const char* cause = "") const {
        if (tie_advice_ != nullptr)
            side_of_a_tie_must_be_within_the_limits(tie_advice_);
        request_must_be_within_the_limits(needed_, settings_, advice_, cause);
    }

    options settings_;
    const char* advice_;
    bool is_compile_time_;
    team* team_ = nullptr;
    bool awaits_admission_;
    /// Whether a refusal has been put off.
    bool is_past_limits_ = false;
    const char* tie_advice_ = nullptr;
    needs needed_;
    double held_ = 0;
    double set_aside_ = 0;
    double spent_ = 0;
    double planned_ = 0;
    double statements_ = 0;
    double share_done_ = 0;
    double next_report_ = report_interval;
};

} // namespace knightwalk::detail
