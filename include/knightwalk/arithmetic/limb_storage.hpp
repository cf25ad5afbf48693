// Where an integer keeps its limbs. Growing fills with zeros.
#pragma once

#include <knightwalk/support/basics.hpp>

namespace knightwalk::detail {

/// With no heap. The caller sizes it amply.
template <size_t Capacity>
class inline_limbs {
public:
    [[nodiscard]] constexpr size_t size() const { return size_; }
    [[nodiscard]] constexpr u64* data() { return limbs_; }
    [[nodiscard]] constexpr const u64* data() const { return limbs_; }

    constexpr void resize(size_t size) {
        for (size_t i = size_; i < size; ++i)
            limbs_[i] = 0;
        size_ = size;
    }

private:
    u64 limbs_[Capacity]{};
    size_t size_ = 0;
};

/// Of any length. The bounds on a `double` are short enough to stay off the heap.
class growing_limbs {
public:
    constexpr growing_limbs() = default;

    constexpr growing_limbs(const growing_limbs& other) : near_(other.near_), size_(other.size_) {
        if (other.far_ != nullptr)
            move_to_heap(other.far_, size_ + 1);
    }

    constexpr growing_limbs(growing_limbs&& other) noexcept { take(other); }

    constexpr growing_limbs& operator=(growing_limbs other) noexcept {
        take(other);
        return *this;
    }

    constexpr ~growing_limbs() { delete[] far_; }

    [[nodiscard]] constexpr size_t size() const { return size_; }
    [[nodiscard]] constexpr u64* data() { return far_ != nullptr ? far_ : near_.limbs; }
    [[nodiscard]] constexpr const u64* data() const { return far_ != nullptr ? far_ : near_.limbs; }

    constexpr void resize(size_t size) {
        if (size > capacity_)
            move_to_heap(data(), larger(size, size_ + size_ / 2));
        else if (far_ == nullptr && size_ == 0)
            near_ = {};
        else
            for (u64 *limb = data() + size_, *const end = data() + size; limb < end; ++limb)
                *limb = 0;
        size_ = size;
    }

private:
    static constexpr size_t near_capacity = 6;

    struct near_limbs {
        u64 limbs[near_capacity]{};
    };

    constexpr void move_to_heap(const u64* from, size_t capacity) {
        u64* const grown = new u64[capacity]();
        for (size_t i = 0, size = size_; i < size; ++i)
            grown[i] = from[i];
        delete[] far_;
        far_ = grown;
        capacity_ = capacity;
    }

    constexpr void take(growing_limbs& other) {
        delete[] far_;
        near_ = other.near_;
        far_ = other.far_;
        size_ = other.size_;
        capacity_ = other.capacity_;
        other.far_ = nullptr;
        other.size_ = 0;
        other.capacity_ = near_capacity;
    }

    near_limbs near_;
    u64* far_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = near_capacity;
};

} // namespace knightwalk::detail
