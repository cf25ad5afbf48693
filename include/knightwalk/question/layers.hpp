#pragma once

#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {

/// An endless input range: where the piece may stand after 0, 1, 2, ... moves. A layer is computed when it is
/// read, and only the latest is held.
template <chance_type T>
class layer_range {
    class progress {
    public:
        progress(walk subject, square start, const options& settings)
            : subject_(std::move(subject)), start_(start), settings_(settings) {
            plan_ahead();
        }

        void next() { ++moves_; }

        const grid<T>& current() {
            if (layer_moves_ != moves_) {
                if (moves_ > horizon_ || !inquiry_ || !inquiry_->has_same_precision())
                    plan_ahead();
                // An inquiry that throws is left half way through a move, and must not be used again.
                detail::owner<detail::inquiry<T, detail::scope::moves>> running = std::move(inquiry_);
                layer_ = running->template after<grid<T>>(moves_);
                layer_moves_ = moves_;
                inquiry_ = std::move(running);
            }
            return layer_;
        }

    private:
        /// A chain reaches only so far, so each time the moves have doubled it is built anew.
        void plan_ahead() {
            horizon_ = 2 * moves_;
            inquiry_.emplace(subject_, detail::query_of(detail::verb::position, start_),
                             series{moves_, horizon_}, settings_, false);
        }

        walk subject_;
        square start_;
        options settings_;
        detail::owner<detail::inquiry<T, detail::scope::moves>> inquiry_;
        std::int64_t moves_ = 0;
        std::int64_t horizon_ = 0;
        grid<T> layer_;
        std::int64_t layer_moves_ = -1;
    };

public:
    struct sentinel {};

    class iterator {
    public:
        using value_type = grid<T>;
        using difference_type = std::ptrdiff_t;

        iterator() = default;
        explicit iterator(progress& shared) : shared_(&shared) {}

        /// Valid until the next layer is read.
        const grid<T>& operator*() const { return shared_->current(); }
        const grid<T>* operator->() const { return &shared_->current(); }

        iterator& operator++() {
            shared_->next();
            return *this;
        }

        void operator++(int) { ++*this; }
        bool operator==(sentinel /*end*/) const { return false; }

    private:
        progress* shared_ = nullptr;
    };

    /// For the library's own use.
    layer_range(walk subject, square start, const options& settings) {
        progress_.emplace(std::move(subject), start, settings);
    }

    [[nodiscard]] iterator begin() const { return iterator(*progress_); }
    [[nodiscard]] sentinel end() const { return {}; }

private:
    detail::owner<progress> progress_;
};

template <chance_type T = double>
[[nodiscard]] layer_range<T> layers(walk subject, square start, const options& settings = {}) {
    return {std::move(subject), start, settings};
}

} // namespace knightwalk
