#pragma once

#include <knightwalk/support/errors.hpp>
#include <knightwalk/support/options.hpp>

#include <type_traits>

namespace knightwalk::detail {

/// An estimate of a piece of work. Doubles, because a refused request may need 10^50 operations. The figures
/// that go into one stand in the files named costs.hpp.
struct cost {
    /// An operation is a nanosecond, as measured on one core of the machine in docs/benchmarks.md.
    double operations = 0;
    double bytes = 0;
    /// What constant evaluation would spend, in statements as Clang counts them.
    double statements = 0;

    friend constexpr cost operator+(const cost& a, const cost& b) {
        return {a.operations + b.operations, a.bytes + b.bytes, a.statements + b.statements};
    }

    friend constexpr cost operator*(double times, const cost& each) {
        return {times * each.operations, times * each.bytes, times * each.statements};
    }
};

/// Clang stops an evaluation after 2^20 statements, and GCC after 2^25 of its smaller operations. This leaves
/// room for estimates that fall short.
inline constexpr double statement_budget = 840'000;

/// Work that is worth trying before a request is refused, since it may show that the answer is short.
inline constexpr double trial_operations = 3e8;

[[noreturn]] inline void too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c() {
    fail<limit_error>(message() << "this is too large for constant evaluation");
}

/// Writes 1234 as it is, and 12345678 as 1.2e7.
inline message& write_roughly(message& text, double amount) {
    if (amount < 1e6)
        return text << static_cast<u64>(amount);
    int exponent = 1;
    for (; amount >= 100 && exponent < 400; ++exponent)
        amount /= 10;
    const auto leading = static_cast<u64>(smaller(amount, 99.0));
    return text << leading / 10 << "." << leading % 10 << "e" << exponent;
}

inline message& write_bytes(message& text, double bytes) {
    constexpr double mebibyte = 1 << 20;
    if (bytes < 10 * mebibyte)
        return write_roughly(text, bytes) << " bytes";
    if (bytes < 10 * 1024 * mebibyte)
        return write_roughly(text, bytes / mebibyte) << " MiB";
    return write_roughly(text, bytes / (1024 * mebibyte)) << " GiB";
}

/// One request at work: it holds the caller's limits, counts what is spent, and reports progress.
class job {
public:
    /// `advice` ends a refusal's message, and says what would work instead.
    constexpr job(const options& settings, const char* advice)
        : settings_(settings), advice_(advice), is_compile_time_(std::is_constant_evaluated()) {}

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
        return held_ + work.bytes <= real(settings_.max_memory) &&
               spent_ + work.operations <= real(settings_.max_operations);
    }

    constexpr void require(const cost& work) const {
        if (affords(work))
            return;
        if (is_compile_time_)
            too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c();
        refuse(work);
    }

    /// Requires `work`, and counts it in what progress is a share of.
    constexpr void plan(const cost& work) {
        require(work);
        if (work.operations > 0)
            planned_ = larger(planned_, spent_ + work.operations);
        statements_ += work.statements;
    }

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

    constexpr void spend(double operations) {
        spent_ += operations;
        if (spent_ >= next_report_ && !is_compile_time_)
            report();
    }

    /// Starts the count of operations again, for an object that answers many requests.
    constexpr void begin_request() {
        spent_ = planned_ = share_done_ = 0;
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

    void report() {
        // An estimate may fall short. Work that was let in is stopped only at twice the limit.
        if (spent_ > 2 * real(settings_.max_operations))
            refuse({});
        next_report_ = spent_ + report_interval;
        if (planned_ > 0)
            share_done_ = larger(share_done_, smaller(spent_ / planned_, 1.0));
        if (!settings_.progress(share_done_))
            fail<cancelled>(message() << "the request was cancelled");
    }

    [[noreturn]] void refuse(const cost& work) const {
        message why;
        why << "the request needs about ";
        if (held_ + work.bytes > real(settings_.max_memory)) {
            write_bytes(why, held_ + work.bytes) << " of memory, past the limit of ";
            write_bytes(why, real(settings_.max_memory));
        } else {
            write_roughly(why, spent_ + work.operations) << " operations, past the limit of ";
            write_roughly(why, real(settings_.max_operations));
        }
        fail<limit_error>(why.advise() << advice_ << ", or raise the limit");
    }

    options settings_;
    const char* advice_;
    bool is_compile_time_;
    team* team_ = nullptr;
    double held_ = 0;
    double spent_ = 0;
    double planned_ = 0;
    double statements_ = 0;
    double share_done_ = 0;
    double next_report_ = report_interval;
};

} // namespace knightwalk::detail
