#include "internals/heap.hpp"

#include <algorithm>
#include <new>
#include <unordered_map>

namespace internals::heap {
namespace {

/// Records the arrays that are allocated while it lives.
struct watcher {
    static inline watcher* current = nullptr;

    std::unordered_map<void*, std::size_t> sizes;
    std::size_t held = 0;
    std::size_t peak = 0;

    watcher() { current = this; }
    watcher(const watcher&) = delete;
    watcher& operator=(const watcher&) = delete;
    ~watcher() { current = nullptr; }
};

void* allocate(std::size_t size) {
    if (arrays_until_failure >= 0 && arrays_until_failure-- == 0)
        throw std::bad_alloc();
    void* const block = ::operator new(size);
    if (watcher* const seen = watcher::current) {
        seen->sizes.emplace(block, size);
        seen->peak = std::max(seen->peak, seen->held += size);
    }
    return block;
}

void release(void* block) {
    if (watcher* const seen = watcher::current; seen != nullptr && block != nullptr)
        if (const auto entry = seen->sizes.extract(block))
            seen->held -= entry.mapped();
    ::operator delete(block);
}

} // namespace

std::size_t peak_bytes_of(testing::function_ref<void()> work) {
    watcher seen;
    work();
    return seen.peak;
}

} // namespace internals::heap

void* operator new[](std::size_t size) {
    return internals::heap::allocate(size);
}

void operator delete[](void* block) noexcept {
    internals::heap::release(block);
}

void operator delete[](void* block, std::size_t /*size*/) noexcept {
    internals::heap::release(block);
}
