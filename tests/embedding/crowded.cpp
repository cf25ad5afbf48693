// Asks for a thousand threads in too little address space for their stacks. Prints how many did the tasks.
#include <knightwalk/support/job.hpp>
#include <knightwalk/threads.hpp>

#include <sys/resource.h>

#include <iostream>
#include <set>
#include <vector>

int main() {
    constexpr rlim_t bytes = 256 << 20;
    constexpr rlimit cap{bytes, bytes};
    if (setrlimit(RLIMIT_AS, &cap) != 0)
        return 1;
    constexpr std::size_t count = 1000;
    std::vector<std::thread::id> workers(count);
    knightwalk::detail::job work({.threads = knightwalk::threads(count)}, "");
    work.share_out(count, count, [&](std::size_t task) { workers[task] = std::this_thread::get_id(); });
    const std::set<std::thread::id> distinct(workers.begin(), workers.end());
    if (distinct.contains({}))
        return 1;
    std::cout << distinct.size() << '\n';
}
