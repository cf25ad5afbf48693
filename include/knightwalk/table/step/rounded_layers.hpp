// The rounded layers of a table by moves. The entries that their bounds leave in doubt are rounded from the
// exact counts, which are stepped only as far as the last of them.
#pragma once

#include <knightwalk/table/step/entry_stepper.hpp>
#include <knightwalk/table/step/exact_layers.hpp>

namespace knightwalk::detail {

/// The stage that finds the entries' words from bounds, and the indices of those in doubt, in rising order.
template <class Entry, class Chain, i64 Moves>
struct stepped_words {
    using matrix = moves_matrix<Chain, false>;
    using stepper = entry_stepper<matrix, Moves, Entry>;

    static constexpr auto verdict() {
        return run_stages<matrix_making<Chain, false>, stepper, joining<stepper>>();
    }

    static constexpr auto words() { return joined_items<word_of<Entry>, stepper>; }
    static constexpr size_t doubts() { return result_of<stepper>.out.doubt_count; }
    static constexpr size_t doubt(size_t index) { return result_of<stepper>.out.doubts[index]; }
};

/// Takes the place of stepped_words for a chain with long weights, where all `Size` entries are left to the
/// exact counts.
template <class Entry, class Chain, size_t Size>
struct unknown_words : too_large_unless<Size <= most_doubts> {
    using matrix = moves_matrix<Chain, true>;

    static constexpr block<word_of<Entry>, Size> words() { return {}; }
    static constexpr size_t doubts() { return Size; }
    static constexpr size_t doubt(size_t index) { return index; }
};

/// The stage that makes the entries for 0 to `Moves` moves.
template <class Entry, class Chain, i64 Moves>
class rounded_layers {
    static constexpr size_t width = graph_of<Chain>.stored_columns(), layers = static_cast<size_t>(Moves) + 1;
    using word = word_of<Entry>;
    using first_words =
        std::conditional_t<graph_of<Chain>.long_weights.size == 0, stepped_words<Entry, Chain, Moves>,
                           unknown_words<Entry, Chain, layers * width>>;

public:
    static constexpr auto verdict() {
        if constexpr (width == 0)
            return accepted{};
        else
            return run_stages<too_large_unless<may_finish(Moves, width + 1, 1)>, first_words, doubts_settled,
                              check>();
    }

    static constexpr stored_layers<Entry, layers, width> stored() {
        if constexpr (width == 0)
            return {};
        else
            return {std::bit_cast<block<Entry, layers * width>>(final_words<first_words>)};
    }

private:
    /// The phase that rounds each entry in doubt from the exact_counts `Counts`.
    template <class Counts>
    struct settling {
        static constexpr size_t doubts = first_words::doubts();

        block<word, doubts> words;
        size_t index = 0;

        constexpr i64 resume(i64 left) {
            constexpr i64 per_doubt = work_of_word_for(Counts::shape.limbs());
            for (; left > 0 && index != doubts; left -= per_doubt, ++index) {
                const size_t move = first_words::doubt(index) / width,
                             column = first_words::doubt(index) % width + 1;
                words.items[index] =
                    word_for<Entry>({count_at<bigint, Counts::shape>(Counts::all().items, move, column),
                                     count_at<bigint, Counts::shape>(Counts::all().items, move, 0)});
            }
            return left;
        }
    };

    template <class Words>
    using counts_for = exact_counts<Chain, static_cast<i64>(Words::doubt(Words::doubts() - 1) / width)>;

    struct doubts_settled {
        static constexpr auto verdict() {
            if constexpr (first_words::doubts() == 0)
                return accepted{};
            else
                return run_stages<counts_for<first_words>, settling<counts_for<first_words>>>();
        }
    };

    template <class Words>
    static constexpr auto final_words = [] {
        auto words = Words::words();
        if constexpr (constexpr size_t doubts = Words::doubts(); doubts != 0)
            for (size_t index = 0; index != doubts; ++index)
                words.items[Words::doubt(index)] = result_of<settling<counts_for<Words>>>.words.items[index];
        return words;
    }();

    /// The phase that checks the final words, a layer at a time.
    struct check {
        table_fault fault = table_fault::none;
        size_t move = 0;

        constexpr i64 resume(i64 left) {
            constexpr word one = word_for<Entry>({1, 1});
            constexpr i64 per_layer = work_per_row + 4 * i64{width};
            for (; left > 0 && move != layers && fault == table_fault::none; left -= per_layer)
                fault =
                    check_entries<typename first_words::matrix>(final_words<first_words>.items, move++, one);
            return left;
        }

        static constexpr auto verdict() { return assert_sound<result_of<check>.fault>(); }
    };
};

} // namespace knightwalk::detail
