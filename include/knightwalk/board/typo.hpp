// A mistake in a map. A failing constant expression cannot say which values it failed on, but a type's name
// can. So in constant evaluation a board carries its map's first typo along, for a table to name in its
// error.
#pragma once

#include <knightwalk/board/mistakes.hpp>

#include <utility>

namespace knightwalk::detail {

struct map_typo {
    enum class kind { none, unknown_character, ragged_row, second_start };

    kind broken = kind::none;
    /// For a ragged row, the column is its length.
    square where;
    char found = 0;
    /// For a ragged row, the end of row 0. For a second start, the square of the first.
    square other;

    constexpr void report() const {
        if (broken == kind::unknown_character)
            map_has_an_unknown_character(found, where);
        if (broken == kind::ragged_row)
            map_must_not_be_ragged(where.row, where.column, other.column);
        if (broken == kind::second_start)
            map_may_mark_only_one_start(other, where);
    }
};

/// Holds a typo for all the copies of a board. Unless claim() has taken it, destroying the last copy reports
/// it. A constant expression must destroy every board that it makes, so none succeeds with a typo unnoticed.
class pending_typo {
public:
    constexpr pending_typo() = default;

    constexpr pending_typo(const pending_typo& other) noexcept : shared_(other.shared_) {
        if (shared_ != nullptr)
            ++shared_->holders;
    }

    constexpr pending_typo& operator=(pending_typo other) noexcept {
        std::swap(shared_, other.shared_);
        return *this;
    }

    constexpr ~pending_typo() {
        if (std::is_constant_evaluated() && shared_ != nullptr && --shared_->holders == 0) {
            shared_->typo.report();
            delete shared_;
        }
    }

    /// Keeps the first typo in constant evaluation. At run time, throws at once.
    constexpr void add(const map_typo& typo) {
        if (!std::is_constant_evaluated())
            typo.report();
        else if (shared_ == nullptr)
            shared_ = new record{typo};
    }

    /// Hands the typo over, if there is one. The caller must then report it.
    [[nodiscard]] constexpr map_typo claim() const {
        return shared_ == nullptr ? map_typo() : std::exchange(shared_->typo, {});
    }

private:
    struct record {
        map_typo typo;
        size_t holders = 1;
    };

    record* shared_ = nullptr;
};

} // namespace knightwalk::detail
