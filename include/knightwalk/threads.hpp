// Lets a question use several threads. No answer depends on their number.
//
//     assert(kw::knight_probability(3, 2, 0, 0, {.threads = kw::threads(4)}) == 0.0625);
#pragma once

#include <knightwalk/support/errors.hpp>
#include <knightwalk/support/options.hpp>

#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#if __has_include(<pthread.h>)
#include <pthread.h>
#include <sched.h>
#endif

namespace knightwalk {
namespace detail {

#if __has_include(<pthread.h>)

/// A POSIX thread. std::thread reports a failure to start only by an exception, and those may be disabled.
class native_thread {
public:
    [[nodiscard]] bool start(void* (*run)(void*), void* argument) {
        return pthread_create(&handle_, nullptr, run, argument) == 0;
    }

    void join() const { pthread_join(handle_, nullptr); }

private:
    pthread_t handle_{};
};

#else

class native_thread {
public:
    [[nodiscard]] bool start(void* (*run)(void*), void* argument) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            thread_ = std::thread(run, argument);
        } catch (const std::exception&) {
            return false;
        }
#else
        thread_ = std::thread(run, argument);
#endif
        return true;
    }

    void join() { thread_.join(); }

private:
    std::thread thread_;
};

#endif

inline constexpr unsigned most_threads = 4096;

/// The cores that this thread may run on.
inline unsigned usable_cores() {
#ifdef CPU_COUNT
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::thread::hardware_concurrency();
}

/// Workers that stay for a whole job: a round of tasks can be shorter than starting a thread.
class thread_team final : public team {
public:
    explicit thread_team(unsigned count) : count_(count) {}

    ~thread_team() override {
        announce([&] { is_stopping_ = true; });
        for (worker& each : workers_)
            each.thread.join();
    }

    void run(task work, const void* context, size_t count) override {
        while (workers_.size() + 1 < smaller(count_, count))
            start_worker();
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
    struct worker {
        thread_team* team = nullptr;
        size_t member = 0;
        u64 rounds_before = 0;
        native_thread thread;
    };

    /// No result depends on the number of threads, so if the system refuses one, the others do the work.
    void start_worker() {
        const auto run = [](void* own) -> void* {
            const worker& self = *static_cast<const worker*>(own);
            self.team->serve(self.member, self.rounds_before);
            return nullptr;
        };
        workers_.push_back({this, workers_.size() + 1, round_.load(), {}});
        if (!workers_.back().thread.start(run, &workers_.back())) {
            workers_.pop_back();
            count_ = workers_.size() + 1;
        }
    }

    void serve(size_t member, u64 seen) {
        for (;; ++seen) {
            wait_until([&] { return round_ != seen || is_stopping_; });
            if (is_stopping_)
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

    /// Each thread takes the same range of tasks in every round, so their data stays in its core's cache.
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

    /// Most waits are shorter than going to sleep would be, so the thread first yields for a while.
    template <class Condition>
    void wait_until(const Condition& holds) {
        constexpr int yields_before_sleep = 400; // about a tenth of a millisecond
        for (int turn = 0; turn < yields_before_sleep; ++turn) {
            if (holds())
                return;
            std::this_thread::yield();
        }
        std::unique_lock lock(mutex_);
        changed_.wait(lock, holds);
    }

    size_t count_;
    std::list<worker> workers_;
    std::mutex mutex_;
    std::condition_variable changed_;
    task work_ = nullptr;
    const void* context_ = nullptr;
    size_t tasks_ = 0;
    size_t members_ = 1;
    std::exception_ptr failure_;
    std::atomic<size_t> busy_ = 0;
    std::atomic<u64> round_ = 0;
    std::atomic<bool> is_stopping_ = false;
};

} // namespace detail

/// For options::threads: at most `count` threads, the caller's among them. `count` is from 1 to 4096.
inline detail::thread_allowance threads(std::int64_t count) {
    if (count < 1 || count > detail::most_threads)
        detail::reject(detail::message() << "the number of threads must be from 1 to " << detail::most_threads
                                         << ", not " << count);
    return {static_cast<unsigned>(count),
            [](unsigned most) -> detail::team* { return new detail::thread_team(most); }};
}

/// For options::threads: one thread for each core that the program may run on.
inline detail::thread_allowance threads() {
    return threads(detail::smaller(detail::larger(detail::usable_cores(), 1U), detail::most_threads));
}

} // namespace knightwalk
