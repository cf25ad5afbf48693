// The sizes of a table, and how its making is cut into pieces that each fit one constant evaluation.
#pragma once

#include <knightwalk/chain/process_builder.hpp>
#include <knightwalk/engine/step/kernels.hpp>
#include <knightwalk/question/arguments.hpp>
#include <knightwalk/table/frozen.hpp>
#include <knightwalk/table/square_index.hpp>

namespace knightwalk::detail {

/// A layer has a column for the denominator, and then one for each state from `first_state`. Each column
/// is `digits` digits of the step engine, the least significant first.
struct table_shape {
    walk_query asked = query_of(verb::survival);
    i64 moves = 0;
    table_frame frame;
    size_t frozen_words = 0;
    size_t states = 0;
    size_t first_state = 0;
    size_t digits = 0;
    /// The most that a move lengthens a count, in 256ths of a bit.
    u64 growth = 0;
    /// The statements for each layer, in whichever of stepping and checking takes more.
    u64 layer_statements = 0;

    [[nodiscard]] constexpr size_t layers() const { return static_cast<size_t>(moves) + 1; }
    [[nodiscard]] constexpr size_t stored_states() const { return states - first_state; }
    [[nodiscard]] constexpr size_t layer_words() const { return (1 + stored_states()) * digits; }

    /// How many of a column's digits are in use after so many moves. The others are never read.
    [[nodiscard]] constexpr size_t digits_after(size_t move) const {
        return static_cast<size_t>(move * growth / 256 / digit_bits) + 1;
    }

    /// What a block has left for its layers, after thawing the process and loading the layer before.
    [[nodiscard]] constexpr double spare_statements() const {
        return 0.8 * statement_budget - 6 * real(frozen_words) - 8 * real(layer_words());
    }

    /// Past about this many words, compilers take minutes and gigabytes.
    [[nodiscard]] constexpr bool fits() const {
        return (real(moves) + 1) * real(1 + stored_states()) * real(digits) <= 3e6 &&
               real(layer_statements) <= spare_statements();
    }

    /// Of equal blocks, where finishing an entry takes so many statements.
    [[nodiscard]] constexpr size_t block_layers(size_t entry_statements) const {
        // A layer's reciprocal takes as long as about ten entries.
        const double each = larger(real(layer_statements), real((stored_states() + 10) * entry_statements));
        const auto most = static_cast<size_t>(larger(spare_statements() / each, 1.0));
        return divide_up(layers(), divide_up(layers(), most));
    }
};

/// The value of a column.
template <class Integer = bigint>
constexpr Integer integer_at(const u64* column, size_t digits) {
    return integer_from_digits<Integer>(digits, [&](size_t index) { return column[index]; });
}

/// Below this, a denominator times a digit leaves room in a signed word, and checks are quick.
inline constexpr u64 quick_denominator = 1 << 14;

/// What a product and a sum of 128 bits take, beyond their statement, where the compiler has no such type.
inline constexpr double wide_statements = std::is_class_v<u128> ? 18 : 0;

/// A table's chain, made in one constant evaluation.
struct table_draft {
    table_shape shape;
    buffer<u64> frozen;
    /// For each square, its column.
    buffer<u32> columns;

    constexpr table_draft(const walk& subject, const walk_query& asked, i64 moves) {
        job work({}, "");
        const walk_chain source =
            chain_of(subject, asked, larger<i64>(checked_series(moves).last, 1), {}, work);
        const process steps = process_for(source.graph, source.asked, work);
        const u32 first_state = steps.initial[lost] != 0 ? lost : first_model_state;
        const auto wall_column = static_cast<u32>(steps.states() - first_state + 1);
        bool has_walls = false;
        grid_layout layout = lay_out(source, moves, work, [&](square where) {
            if (const u32 state = source.state_at(where); state != nowhere)
                return state + 1 - first_state;
            const bool is_wall = !asked.is_forward() && source.model.ground().marks.get(where) == wall_mark;
            has_walls = has_walls || is_wall;
            return is_wall ? wall_column : 0;
        });
        columns = std::move(layout.states);
        frozen = freeze(steps);

        const double exact_growth = 256 * rough_log2(steps.growth);
        const u64 growth =
            static_cast<u64>(exact_growth) + (real(static_cast<u64>(exact_growth)) < exact_growth ? 1 : 0);
        const table_frame frame{layout.board, layout.covered, wall_column - 1, !asked.is_forward(),
                                has_walls};
        shape = {asked, moves, frame, frozen.size(), steps.states(), first_state, 0, growth, 0};
        // A table of more moves than this does not fit, whatever its digits.
        shape.digits = shape.digits_after(static_cast<size_t>(smaller<i64>(moves, 10'000'000)));

        const double digits = real(shape.digits);
        const double states = real(steps.states());
        double stepping = states * (6 + digits);
        for (const factor& step : steps.factors) {
            const double entries = real(step.matrix.columns.size());
            stepping +=
                digits * (7 * states + (step.grouped ? entries / group_size
                                                     : entries / 0.7 + (entries + states) * wide_statements));
        }
        const double scale_digits = real(divide_up<i64>(steps.denominator.bits(), digit_bits));
        const double multiplying =
            60 + (8 + 3 * scale_digits + (1 + scale_digits) * wide_statements) * (digits + scale_digits);
        const double checking = states * (20 + 2 * wide_statements + 6 * digits +
                                          (steps.denominator < quick_denominator ? 0 : multiplying));
        shape.layer_statements = static_cast<u64>(larger(stepping, checking) + 150 * digits + 1000);
    }
};

} // namespace knightwalk::detail
