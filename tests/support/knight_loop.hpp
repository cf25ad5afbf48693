// The classic question by the textbook loop on big integers, for every start at once.
#pragma once

#include "support/exact.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace reference {

class knight_loop {
public:
    explicit knight_loop(std::int64_t side) : side_(side), paths_(static_cast<std::size_t>(side * side), 1) {}

    /// The loop cannot go back.
    knight_loop& advance_to(std::int64_t moves) {
        for (; moves_ < moves; ++moves_) {
            std::vector<integer> next;
            for (std::int64_t row = 0; row < side_; ++row)
                for (std::int64_t column = 0; column < side_; ++column)
                    next.push_back(sum_around(row, column));
            paths_ = std::move(next);
        }
        return *this;
    }

    [[nodiscard]] rational chance(std::int64_t row, std::int64_t column) const {
        return ratio(paths_.at(index(row, column)), integer{1} << (3 * moves_));
    }

private:
    [[nodiscard]] std::size_t index(std::int64_t row, std::int64_t column) const {
        return static_cast<std::size_t>(row * side_ + column);
    }

    [[nodiscard]] integer sum_around(std::int64_t row, std::int64_t column) const {
        integer sum;
        for (const auto& [down, right] :
             {std::pair{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}})
            if (row + down >= 0 && row + down < side_ && column + right >= 0 && column + right < side_)
                sum += paths_[index(row + down, column + right)];
        return sum;
    }

    std::int64_t side_;
    std::int64_t moves_ = 0;
    std::vector<integer> paths_;
};

} // namespace reference
