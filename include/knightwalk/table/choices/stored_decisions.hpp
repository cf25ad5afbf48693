// How a table holds decisions: an array of numbers, one of codes, and a list of the different actions.
//
// A code is twice the action's place in the list, plus 1 if the value is infinite. The places count from 1,
// and 0 stands for no action. So with up to 127 different actions, a decision takes one byte more than its
// number.
#pragma once

#include <knightwalk/decision/choice_model.hpp>
#include <knightwalk/number/maybe_infinite.hpp>
#include <knightwalk/table/packed_numbers.hpp>
#include <knightwalk/table/state_list.hpp>
#include <knightwalk/table/stored_layers.hpp>

namespace knightwalk::detail {

template <class Value>
struct finite_part {
    using type = Value;
};

template <class Number>
struct finite_part<maybe_infinite<Number>> {
    using type = Number;
};

template <class Value, class Action>
struct plain_layer<decision<Value, Action>> : borrowed {
    using value_type = decision<Value, Action>;

    const typename finite_part<Value>::type* numbers = nullptr;
    const u8* codes = nullptr;
    size_t largest_code = 0;
    state_list_view<Action> actions{};

    [[nodiscard]] constexpr plain_layer view() const { return *this; }

    constexpr value_type operator()(size_t column) const {
        if (column == 0)
            return {};
        const size_t code = unpack(codes, largest_code, column - 1);
        value_type found{Value(numbers[column - 1])};
        if constexpr (is_maybe_infinite<Value>)
            if (code % 2 != 0)
                found.value = infinity;
        if (code / 2 != 0)
            found.action = actions[code / 2 - 1];
        return found;
    }

    [[nodiscard]] constexpr plain_layer after(size_t count) const {
        return {{}, numbers + count, codes + count * bytes_to_hold(largest_code), largest_code, actions};
    }
};

/// `Layers` is 0 for a table of the whole walk. `Actions` is a state_list.
template <class Decision, size_t Layers, size_t Size, size_t LargestCode, class Actions>
struct stored_decisions {
    using value_type = Decision;
    using layer_type = plain_layer<Decision>;
    static constexpr size_t count = Layers;

    block<typename finite_part<decltype(Decision::value)>::type, Size> numbers;
    packed_numbers<Size, LargestCode> codes;
    Actions actions;

    [[nodiscard]] constexpr auto view() const {
        const layer_type first{{}, numbers.items, codes.items, LargestCode, actions.view()};
        if constexpr (Layers == 0)
            return first;
        else
            return plain_layers<Decision>{first, Layers};
    }
};

} // namespace knightwalk::detail
