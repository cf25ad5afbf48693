#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// Strings laid end to end, so that millions of short ones take little more memory than their text.
class string_list {
public:
    [[nodiscard]] std::size_t size() const { return bounds_.size() - 1; }

    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        return {text_.data() + bounds_[index], bounds_[index + 1] - bounds_[index]};
    }

    void push_back(std::string_view item) {
        text_ += item;
        bounds_.push_back(text_.size());
    }

private:
    std::string text_;
    std::vector<std::size_t> bounds_{0};
};

/// Numbers distinct strings from 0, in the order in which they are added.
class name_table {
public:
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }
    [[nodiscard]] std::string_view operator[](std::uint32_t number) const { return names_[number]; }

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;

    /// The name's number, which is the next one if it is new.
    std::uint32_t add(std::string_view name);

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    struct bucket {
        std::uint32_t hash = 0;
        std::uint32_t number = vacant;
    };

    /// The bucket that has the name, or else the one where it belongs.
    [[nodiscard]] std::size_t bucket_for(std::string_view name, std::uint32_t hash) const;
    void grow();

    string_list names_;
    std::vector<bucket> buckets_ = std::vector<bucket>(2); ///< A power of two of them, at most half in use.
};

} // namespace cli
