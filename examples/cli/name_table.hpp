// Many short strings: in a list, or numbered and looked up.
#pragma once

#include "strings.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cli {

/// Strings laid end to end, so that millions of short ones take little more memory than their text. They
/// come from one file, so together they are shorter than 2^32 bytes.
class string_list {
public:
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bounds_.size() - 1); }

    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        return {text_.data() + bounds_[index], bounds_[index + 1] - bounds_[index]};
    }

    void push_back(std::string_view item) {
        text_ += item;
        bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
    }

private:
    std::string text_;
    std::vector<std::uint32_t> bounds_{0};
};

/// Numbers distinct strings from 0, in the order in which they are added.
class name_table {
public:
    /// In a large table, each name that shares a bucket costs a cache miss.
    name_table() { by_name_.max_load_factor(0.25); }

    [[nodiscard]] std::uint32_t size() const { return names_.size(); }
    [[nodiscard]] std::string_view operator[](std::uint32_t number) const { return names_[number]; }

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const {
        if (const auto value = small_number_in(name))
            return *value < by_value_.size() ? by_value_[*value] : std::nullopt;
        const auto found = by_name_.find(std::string{name});
        return found == by_name_.end() ? std::nullopt : found->second;
    }

    /// The name's number, which is the next one if it is new.
    std::uint32_t add(std::string_view name) {
        const auto value = small_number_in(name);
        if (value && *value >= by_value_.size())
            by_value_.resize(*value + 1);
        std::optional<std::uint32_t>& number = value ? by_value_[*value] : by_name_[std::string{name}];
        if (!number) {
            number = size();
            names_.push_back(name);
        }
        return *number;
    }

private:
    /// Most large files number their states, and an array finds those several times as fast as a hash map.
    static std::optional<std::uint64_t> small_number_in(std::string_view name) {
        constexpr std::size_t most_digits = 6;
        const bool has_leading_zero = name.size() > 1 && name.front() == '0';
        return name.size() > most_digits || has_leading_zero ? std::nullopt : whole_number(name);
    }

    string_list names_;
    std::vector<std::optional<std::uint32_t>> by_value_;
    std::unordered_map<std::string, std::optional<std::uint32_t>> by_name_;
};

} // namespace cli
