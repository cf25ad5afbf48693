#pragma once

#include <knightwalk/support/quota.hpp>

namespace knightwalk::detail {

/// One request at work: it spends its quota, reports progress, and shares tasks among the caller's threads.
class job : public quota {
public:
    constexpr job(const options& settings, const char* advice, refusing when = refusing::at_once)
        : quota(settings, advice, when) {}

    job(const job&) = delete;
    job& operator=(const job&) = delete;

    constexpr ~job() {
        if (team_ != nullptr)
            delete team_;
    }

    /// Requires `work`, and counts it in what progress is a share of.
    constexpr void plan(const cost& work) {
        require(work, true);
        if (work.operations > 0)
            planned_ = larger(planned_, spent_ + engines_ * work.operations);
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

    constexpr void spend(double operations) {
        spent_ += operations;
        if (spent_ >= next_report_ && !is_compile_time_)
            report();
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
            team_ = settings_.threads.make_team(settings_.threads.count);
        team_->run([](const void* shared, size_t number) { (*static_cast<const Task*>(shared))(number); },
                   &task, count);
    }

private:
    static constexpr double report_interval = 4e6;

    void report() {
        check_spending();
        next_report_ = spent_ + report_interval;
        if (planned_ > 0)
            share_done_ = larger(share_done_, smaller(spent_ / planned_, 1.0));
        if (!settings_.progress(share_done_))
            fail<cancelled>(message() << "the request was cancelled");
    }

    team* team_ = nullptr;
    double planned_ = 0;
    double share_done_ = 0;
    double next_report_ = report_interval;
};

} // namespace knightwalk::detail
