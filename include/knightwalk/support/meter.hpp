#pragma once

#include <knightwalk/support/memory.hpp>
#include <knightwalk/support/options.hpp>

#include <type_traits>

namespace knightwalk::detail {

/// Holds one request to its limits, and reports its progress. At run time those are the caller's limits, and
/// in constant evaluation the compiler's. Its five verbs are affords, require, plan, spend and hold.
class meter {
public:
    /// `instead` ends a refusal's message.
    constexpr meter(const options& settings, const advice& instead)
        : settings_(settings), is_compile_time_(std::is_constant_evaluated()),
          memory_{.limit = is_compile_time_ ? memory_account().limit
                                            : real(smaller<u64>(settings.max_memory, ~size_t{0})),
                  .wording = {instead}},
          most_operations_(is_compile_time_ ? compile_time_operations : real(settings.max_operations)),
          next_check_(smaller(report_interval, most_operations_)) {}

    /// Whether `work` fits in what is left of the limits.
    [[nodiscard]] constexpr bool affords(const cost& work) const {
        return memory_.bytes + work.bytes <= memory_.limit && spent_ + work.operations <= most_operations_;
    }

    /// Refuses the request unless it affords `work`. It counts nothing.
    constexpr void require(const cost& work) const {
        if (!affords(work))
            is_compile_time_ ? too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c()
                             : refuse(work);
    }

    /// Requires work that is about to begin, and reports progress as a share of it. It counts nothing.
    constexpr void plan(const cost& work) {
        require(work);
        if (work.operations > 0 && spent_ + work.operations > planned_)
            planned_ = spent_ + work.operations;
    }

    /// Counts operations that have been done. It stops the request if they pass the limit, or if the caller
    /// cancels.
    constexpr void spend(double operations) {
        if ((spent_ += operations) > next_check_)
            is_compile_time_ ? too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c() : check();
    }

    /// Requires and counts a step that no plan covers.
    constexpr void spend(const cost& work) {
        require(work);
        spend(work.operations);
    }

    /// Counts memory that stays in use to the end and that no memory_scope sees, such as the caller's
    /// numbers.
    constexpr void hold(double bytes) {
        if (!is_compile_time_)
            memory_.add(bytes);
    }

    [[nodiscard]] constexpr const options& settings() const { return settings_; }
    [[nodiscard]] constexpr double spent() const { return spent_; }
    [[nodiscard]] constexpr memory_account& memory() { return memory_; }
    [[nodiscard]] constexpr refusal_wording& wording() { return memory_.wording; }

    /// Ask this and not std::is_constant_evaluated(). The initialiser of a `const bool` is first tried as a
    /// constant even at run time, and a function that asked the standard library could pass that trial.
    [[nodiscard]] constexpr bool is_compile_time() const { return is_compile_time_; }

private:
    static constexpr double report_interval = 4e6;

    [[noreturn]] KNIGHTWALK_DETAIL_COLD void refuse(const cost& work) const {
        request_must_be_within_the_limits({spent_ + work.operations, memory_.bytes + work.bytes},
                                          {most_operations_, memory_.limit}, memory_.wording);
    }

    KNIGHTWALK_DETAIL_COLD void check() {
        require({});
        next_check_ = smaller(spent_ + report_interval, most_operations_);
        if (planned_ > 0)
            share_done_ = larger(share_done_, smaller(spent_ / planned_, 1.0));
        const memory_scope callers_own(nullptr);
        if (!settings_.progress.is_empty() && !settings_.progress(share_done_))
            fail<cancelled>(message() << "the request was cancelled");
    }

    options settings_;
    bool is_compile_time_;
    memory_account memory_;
    double most_operations_;
    double next_check_;
    double spent_ = 0;
    double planned_ = 0;
    double share_done_ = 0;
};

} // namespace knightwalk::detail
