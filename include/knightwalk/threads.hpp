// Lets the step and solve engines use several threads: `{.threads = knightwalk::threads(4)}`.
#pragma once

#include <knightwalk/support/errors.hpp>
#include <knightwalk/support/options.hpp>

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace knightwalk {
namespace detail {

/// Workers that stay for a whole job: a round of tasks can be shorter than starting a thread.
class thread_team final : public team {
public:
    explicit thread_team(unsigned count) : count_(count) {}

    ~thread_team() override {
        announce([&] { dismissed_ = true; });
        for (std::thread& worker : workers_)
            worker.join();
    }

    void run(task work, const void* context, size_t count) override {
        while (workers_.size() + 1 < smaller(count_, count))
            hire();
        announce([&] {
            work_ = work;
            context_ = context;
            tasks_ = count;
            members_ = workers_.size() + 1;
            busy_ = workers_.size();
            ++round_;
        });
        take_tasks(0);
        wait_until([&] { return busy_ == 0; });
        if (failure_)
            std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    /// No result depends on the number of threads, so if the system refuses one, the others do the work.
    void hire() {
        const auto start = [this] {
            workers_.emplace_back(&thread_team::serve, this, workers_.size() + 1, round_.load());
        };
#ifdef __cpp_exceptions
        try {
            start();
        } catch (const std::system_error&) {
            count_ = workers_.size() + 1;
        }
#else
        start();
#endif
    }

    void serve(size_t member, u64 seen) {
        for (;; ++seen) {
            wait_until([&] { return round_ != seen || dismissed_; });
            if (dismissed_)
                return;
            take_tasks(member);
            announce([&] { --busy_; });
        }
    }

    void take_tasks(size_t member) {
#ifdef __cpp_exceptions
        try {
            run_stretch(member);
        } catch (...) {
            const std::lock_guard lock(mutex_);
            failure_ = std::current_exception();
        }
#else
        run_stretch(member);
#endif
    }

    /// Each member takes the same stretch in every round, so its part of the layer stays in its own cache.
    void run_stretch(size_t member) {
        for (size_t number = member * tasks_ / members_; number < (member + 1) * tasks_ / members_; ++number)
            work_(context_, number);
    }

    template <class Change>
    void announce(const Change& change) {
        {
            const std::lock_guard lock(mutex_);
            change();
        }
        changed_.notify_all();
    }

    /// Most waits are shorter than going to sleep would be, so it first yields for a while.
    template <class Condition>
    void wait_until(const Condition& holds) {
        for (int turn = 0; turn < 400; ++turn) {
            if (holds())
                return;
            std::this_thread::yield();
        }
        std::unique_lock lock(mutex_);
        changed_.wait(lock, holds);
    }

    size_t count_;
    std::vector<std::thread> workers_;
    std::mutex mutex_;
    std::condition_variable changed_;
    task work_ = nullptr;
    const void* context_ = nullptr;
    size_t tasks_ = 0;
    size_t members_ = 1;
    std::exception_ptr failure_;
    std::atomic<size_t> busy_ = 0;
    std::atomic<u64> round_ = 0;
    std::atomic<bool> dismissed_ = false;
};

} // namespace detail

/// For options::threads: at most `count` threads, the caller's among them.
inline detail::thread_allowance threads(std::int64_t count) {
    if (count < 1 || count > 4096)
        detail::reject(detail::message() << "the number of threads must be from 1 to 4096, not " << count);
    return {static_cast<unsigned>(count),
            [](unsigned hired) -> detail::team* { return new detail::thread_team(hired); }};
}

/// For options::threads: one thread for each core.
inline detail::thread_allowance threads() {
    return threads(detail::smaller(detail::larger(std::thread::hardware_concurrency(), 1U), 4096U));
}

} // namespace knightwalk
