#pragma once

#include <knightwalk/support/basics.hpp>

#include <compare>
#include <string_view> // Also declares enable_borrowed_range, at a fraction of the cost of <ranges>.
#include <type_traits>
#include <vector> // Also declares the iterator tags, at a third of the cost of <iterator>.

namespace knightwalk::detail {

/// A random-access iterator over source(0), source(1), ...
template <class Source>
class index_iterator {
public:
    using reference = std::invoke_result_t<const Source&, size_t>;
    using value_type = std::remove_cvref_t<reference>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using iterator_category = std::random_access_iterator_tag;

    constexpr index_iterator() = default;
    constexpr index_iterator(Source source, size_t index)
        : source_(source), index_(static_cast<difference_type>(index)) {}

    constexpr reference operator*() const { return source_(static_cast<size_t>(index_)); }
    constexpr reference operator[](difference_type offset) const { return *(*this + offset); }

    constexpr index_iterator& operator+=(difference_type offset) {
        index_ += offset;
        return *this;
    }

    constexpr index_iterator& operator-=(difference_type offset) { return *this += -offset; }
    constexpr index_iterator& operator++() { return *this += 1; }
    constexpr index_iterator& operator--() { return *this -= 1; }
    constexpr index_iterator operator++(int) { return (*this += 1) - 1; }
    constexpr index_iterator operator--(int) { return (*this -= 1) + 1; }

    friend constexpr index_iterator operator+(index_iterator at, difference_type offset) {
        return at += offset;
    }
    friend constexpr index_iterator operator+(difference_type offset, index_iterator at) {
        return at += offset;
    }
    friend constexpr index_iterator operator-(index_iterator at, difference_type offset) {
        return at -= offset;
    }
    friend constexpr difference_type operator-(const index_iterator& a, const index_iterator& b) {
        return a.index_ - b.index_;
    }
    friend constexpr bool operator==(const index_iterator& a, const index_iterator& b) {
        return a.index_ == b.index_;
    }
    friend constexpr auto operator<=>(const index_iterator& a, const index_iterator& b) {
        return a.index_ <=> b.index_;
    }

private:
    Source source_{};
    difference_type index_ = 0;
};

/// The base of a range that refers to a table, and whose iterators may outlive it.
struct borrowed {};

} // namespace knightwalk::detail

template <std::derived_from<knightwalk::detail::borrowed> Range>
inline constexpr bool std::ranges::enable_borrowed_range<Range> = true;
