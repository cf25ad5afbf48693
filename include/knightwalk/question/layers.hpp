// Where a walk may be after each number of moves, for as long as the caller reads on.
//
//     for (const auto& layer : kw::layers({kw::board{8}, kw::knight()}, {0, 0}))
//         if (layer.at(7, 7) > 0)
//             break;
#pragma once

#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {

/// An endless input range: where the piece may stand after 0, 1, 2, ... moves. A layer is computed when it is
/// read, and only the latest is held.
template <chance_type T, model Model = walk>
class layer_range {
    using state = typename Model::state;
    using layer = detail::map_of<Model, T>;
    using inquiry = detail::inquiry_for<Model, T, detail::scope::moves>;

    class progress {
    public:
        progress(Model subject, state start, const options& settings)
            : subject_(std::move(subject)), start_(std::move(start)), settings_(settings) {
            plan_ahead();
        }

        void next() { ++moves_; }

        const layer& current() {
            if (layer_moves_ != moves_) {
                if (moves_ > horizon_ || !inquiry_ || !inquiry_->template has_precision_of<T>())
                    plan_ahead();
                // An inquiry that throws is left half way through a move, and must not be used again.
                detail::owner<inquiry> running = std::move(inquiry_);
                layer_ = running->template after<layer, T>(moves_);
                layer_moves_ = moves_;
                inquiry_ = std::move(running);
            }
            return layer_;
        }

    private:
        /// A chain holds only `horizon_` moves, so it is built anew each time the moves have doubled.
        void plan_ahead() {
            horizon_ = 2 * moves_;
            inquiry_.emplace(subject_, detail::query_for<detail::verb::position, Model>(start_),
                             series{moves_, horizon_}, detail::form_of<T>(settings_), settings_, false);
        }

        Model subject_;
        state start_;
        options settings_;
        detail::owner<inquiry> inquiry_;
        std::int64_t moves_ = 0;
        std::int64_t horizon_ = 0;
        layer layer_;
        std::int64_t layer_moves_ = -1;
    };

public:
    /// The type of end(), which no iterator ever equals.
    struct sentinel {};

    /// An input iterator. All those of one range share their position.
    class iterator {
    public:
        using value_type = layer;
        using difference_type = std::ptrdiff_t;

        iterator() = default;
        explicit iterator(progress& shared) : shared_(&shared) {}

        /// The current layer, a grid or a state_map. It is valid until the next layer is read.
        const layer& operator*() const { return shared_->current(); }
        const layer* operator->() const { return &shared_->current(); }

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
    layer_range(Model subject, state start, const options& settings) {
        progress_.emplace(std::move(subject), std::move(start), settings);
    }

    /// Goes on from the current layer: a second loop does not start again at 0 moves.
    [[nodiscard]] iterator begin() const { return iterator(*progress_); }
    [[nodiscard]] sentinel end() const { return {}; }

private:
    detail::owner<progress> progress_;
};

/// `position` after 0, 1, 2, ... moves from `start`. The range keeps its own copy of the subject.
template <chance_type T = double, model Model = walk,
          detail::state_of<Model> Start = detail::braced_state<Model>>
[[nodiscard]] layer_range<T, Model> layers(Model subject, const Start& start, const options& settings = {}) {
    return {std::move(subject), detail::as_state<typename Model::state>(start), settings};
}

} // namespace knightwalk
