#pragma once

#include <knightwalk/support/memory.hpp>

#include <type_traits>
#include <utility>

namespace knightwalk::detail {

inline constexpr struct unset_t {
} unset;

/// A growing array. It stands in for std::vector, which costs several times more steps in constant
/// evaluation and fails there on Clang with libstdc++ 12. New elements are value-initialised.
///
/// In constant evaluation GCC 12 frees twice when `?:` yields an object that owns memory, so constexpr code
/// chooses between such objects with `if`.
///
/// Clang limits an evaluation by its statements and calls. So here, and in the other code that runs for every
/// move, several steps are joined by commas or `?:` into one statement.
template <class T>
class buffer {
public:
    constexpr buffer() = default;

    constexpr explicit buffer(size_t size)
        : data_(size == 0                           ? nullptr
                : __builtin_is_constant_evaluated() ? new T[size]()
                                                    : new_array<T>(size)),
          size_(size), capacity_(size) {}

    /// Each element must be written before it is read, which saves GCC a loop in constant evaluation.
    constexpr buffer(size_t size, unset_t /*tag*/)
        : data_(size == 0                           ? nullptr
                : __builtin_is_constant_evaluated() ? new T[size]
                                                    : new_array<T>(size)),
          size_(size), capacity_(size) {}

    constexpr buffer(const T* first, size_t size) : buffer(size, unset) {
        for (T *to = data_, *const end = data_ + size; to != end; ++to, ++first)
            *to = *first;
    }

    constexpr buffer(const buffer& other) : buffer(other.data_, other.size_) {}

    constexpr buffer(buffer&& other) noexcept
        : data_(other.data_), size_(other.size_), capacity_(other.capacity_) {
        other.data_ = nullptr, other.size_ = other.capacity_ = 0;
    }

    constexpr buffer& operator=(const buffer& other) {
        if (this != &other)
            *this = buffer(other);
        return *this;
    }

    constexpr buffer& operator=(buffer&& other) noexcept {
        swap(other);
        return *this;
    }

    constexpr ~buffer() {
        data_ == nullptr                    ? void()
        : __builtin_is_constant_evaluated() ? delete[] data_
                                            : delete_array(data_, capacity_);
    }

    constexpr void swap(buffer& other) noexcept {
        T* const data = data_;
        const size_t size = size_, capacity = capacity_;
        data_ = other.data_, size_ = other.size_, capacity_ = other.capacity_, other.data_ = data,
        other.size_ = size, other.capacity_ = capacity;
    }

    [[nodiscard]] constexpr size_t size() const { return size_; }
    [[nodiscard]] constexpr size_t capacity() const { return capacity_; }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr T* data() { return data_; }
    [[nodiscard]] constexpr const T* data() const { return data_; }
    [[nodiscard]] constexpr T* begin() { return data_; }
    [[nodiscard]] constexpr const T* begin() const { return data_; }
    [[nodiscard]] constexpr T* end() { return data_ + size_; }
    [[nodiscard]] constexpr const T* end() const { return data_ + size_; }
    [[nodiscard]] constexpr T& back() { return data_[size_ - 1]; }
    [[nodiscard]] constexpr const T& back() const { return data_[size_ - 1]; }
    constexpr T& operator[](size_t index) { return data_[index]; }
    constexpr const T& operator[](size_t index) const { return data_[index]; }

    constexpr void reserve(size_t capacity) {
        if (capacity <= capacity_)
            return;
        if (is_plain && __builtin_is_constant_evaluated())
            return reserve_unset(capacity);
        // The new array has an owner at once, since moving a caller's state may throw.
        buffer grown(capacity);
        for (size_t i = 0; i < size_; ++i)
            grown.data_[i] = static_cast<T&&>(data_[i]);
        T* const old = data_;
        data_ = grown.data_, grown.data_ = old, grown.capacity_ = capacity_, capacity_ = capacity;
    }

    constexpr void resize(size_t size) {
        if (size > capacity_)
            reserve(larger(size, capacity_ + capacity_ / 2));
        for (size_t i = size_; i < size; ++i)
            data_[i] = T();
        size_ = size;
    }

    constexpr void push_back(T value) {
        size_ == capacity_ ? grow() : void(), data_[size_++] = static_cast<T&&>(value);
    }

    /// As push_back(), for a value that is not one of the buffer's own. It makes no T on the way: in constant
    /// evaluation, GCC 12 cannot move a string that was passed by value.
    template <class Given>
    constexpr void append(Given&& value) {
        size_ == capacity_ ? grow() : void(), data_[size_] = static_cast<Given&&>(value), ++size_;
    }

    constexpr void pop_back() { --size_; }
    constexpr void clear() { size_ = 0; }

private:
    static constexpr bool is_plain =
        std::is_trivially_default_constructible_v<T> && std::is_trivially_copyable_v<T>;

    /// GCC would evaluate a loop to set the spare elements.
    constexpr void reserve_unset(size_t capacity) {
        T* const grown = new T[capacity];
        for (size_t i = 0; i < size_; ++i)
            grown[i] = static_cast<T&&>(data_[i]);
        delete[] data_, data_ = grown, capacity_ = capacity;
    }

    /// In constant evaluation spare plain elements cost nothing, and each element that is moved does.
    constexpr void grow() {
        constexpr size_t least = 16, least_if_plain = 64;
        reserve(__builtin_is_constant_evaluated() && is_plain && capacity_ < least_if_plain / 2
                    ? least_if_plain
                : capacity_ < least / 2 ? least
                                        : 2 * capacity_);
    }

    T* data_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

} // namespace knightwalk::detail
