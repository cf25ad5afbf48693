// Finished tables for the states of a model: plain read-only data, and the ways to read it. They hold no
// pointer of their own, so they need no relocation.
#pragma once

#include <knightwalk/table/state_index.hpp>
#include <knightwalk/table/stored_layers.hpp>

namespace knightwalk::detail {

/// Gives the state at an index with its answer. `Answers` gives the answer in a column.
template <class State, class Index, class Answers>
struct state_and_answer {
    const Index* index = nullptr;
    Answers answers{};

    constexpr auto operator()(size_t number) const {
        using answer = decltype(answers(number));
        return std::pair<State, answer>(index->states[number], answers(Index::column_at(number + 1)));
    }
};

/// The answers for 0 to Shape.moves moves, for each state.
template <class Entry, table_shape Shape, class State, state_frame Frame>
class model_table : public stored_layers<model_table<Entry, Shape, State, Frame>, Entry, Shape> {
    using index_type = state_index<State, Frame>;

public:
    using key_type = State;
    using typename stored_layers<model_table, Entry, Shape>::value_type;

    /// The answers for one number of moves, read as a state_map. It refers to the table.
    class layer_type : public borrowed {
    public:
        using key_type = State;
        using mapped_type = typename model_table::value_type;
        using value_type = std::pair<State, mapped_type>;

        constexpr layer_type() = default;
        constexpr layer_type(const model_table& source, size_t moves) : answers_{&source, moves} {}

        [[nodiscard]] static constexpr size_t size() { return index_type::size; }
        [[nodiscard]] constexpr bool contains(const State& state) const {
            return answers_.source->contains(state);
        }
        [[nodiscard]] constexpr mapped_type at(const State& state) const {
            return answers_(answers_.source->index.column_of(state));
        }

        /// The iterators may outlive the layer.
        [[nodiscard]] constexpr auto begin() const { return iterator_at(0); }
        [[nodiscard]] constexpr auto end() const { return iterator_at(size()); }

    private:
        struct answers {
            const model_table* source;
            size_t moves;
            constexpr mapped_type operator()(size_t column) const { return source->entry(moves, column); }
        };

        [[nodiscard]] constexpr auto iterator_at(size_t number) const {
            using reader = state_and_answer<State, index_type, answers>;
            return index_iterator<reader>({&answers_.source->index, answers_}, number);
        }

        answers answers_{};
    };

    [[nodiscard]] constexpr bool contains(const State& state) const { return index.find(state) != 0; }

    [[nodiscard]] constexpr value_type at(i64 moves, const State& state) const {
        return this->layer(moves).at(state);
    }

    /// The moves must be within the table. A state that it lacks has 0.
    [[nodiscard]] constexpr value_type unchecked(i64 moves, const State& state) const noexcept {
        return this->entry(static_cast<size_t>(moves), index_type::column_at(index.find(state)));
    }

    // This too is public only so that the table is an aggregate.
    index_type index;
};

/// An answer about the whole walk for each state, read as a state_map.
template <class Value, class State, state_frame Frame>
class model_whole_walk_table {
    using index_type = state_index<State, Frame>;
    using answers = column_reader<Value>;

public:
    using key_type = State;
    using mapped_type = Value;
    using value_type = std::pair<State, Value>;

    [[nodiscard]] static constexpr size_t size() { return index_type::size; }
    [[nodiscard]] constexpr bool contains(const State& state) const { return index.find(state) != 0; }
    [[nodiscard]] constexpr Value at(const State& state) const {
        return answers{stored.items}(index.column_of(state));
    }

    /// A state that it lacks has 0.
    [[nodiscard]] constexpr Value unchecked(const State& state) const noexcept {
        return answers{stored.items}(index_type::column_at(index.find(state)));
    }

    [[nodiscard]] constexpr auto begin() const {
        return index_iterator<state_and_answer<State, index_type, answers>>({&index, {stored.items}}, 0);
    }
    [[nodiscard]] constexpr auto end() const { return begin() + std::ptrdiff_t{size()}; }

    // The data is public only so that it is an aggregate, which a compiler copies into place in one step.
    block<Value, Frame.stored_columns> stored;
    index_type index;
};

} // namespace knightwalk::detail
