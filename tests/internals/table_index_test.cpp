// A table finds its squares and states at the sizes where it begins to store them in more bytes.
#include "awkward.hpp"
#include "support/catch.hpp"

#include <vector>

namespace internals {
namespace {

/// A row of squares with a column each, and then a wall.
template <std::size_t Columns>
void check_square_index() {
    constexpr detail::region row{{0, 0}, 1, Columns + 1};
    static constexpr detail::table_frame frame{row, row, Columns, true, true};
    std::vector<detail::u32> map(Columns + 1);
    for (detail::u32 column = 1; column <= Columns; ++column)
        map[column - 1] = column + 1;
    const auto stored = detail::index_of_squares<frame>(map.data());
    const auto index = stored.view();
    CHECK(index.column_of({0, 0}) == 1);
    CHECK(index.column_of({0, Columns - 1}) == Columns);
    CHECK(index.unchecked_column_of({0, Columns}) == 0);
    CHECK_THROWS_AS(index.column_of({0, Columns}), std::invalid_argument);
}

/// The multiples of `Step`, from the highest down, with a column each.
template <std::size_t Count, std::size_t Step>
struct multiples {
    using state = std::size_t;
    static constexpr detail::state_frame frame{
        .size = Count, .unlost = Count, .first_column = 1, .stored_columns = Count};

    static constexpr state at(std::size_t number) { return Step * (Count - 1 - number); }
};

template <std::size_t Count, std::size_t Step>
void check_state_index(bool is_boxed) {
    using states = multiples<Count, Step>;
    const auto index = detail::state_layout<states>::index.view();
    REQUIRE(index.frame->is_boxed == is_boxed);
    std::vector<std::size_t> columns;
    for (std::size_t number = 0; number != Count; ++number) {
        REQUIRE(index.column_of(states::at(number)) == number + 1);
        REQUIRE_FALSE(index.contains(states::at(number) + 1));
        columns.push_back(number + 1);
    }
    const detail::plain_layer<std::size_t> layer{{}, columns.data()};
    for (std::size_t number = 0; number != Count; ++number)
        REQUIRE(index.item(number, layer) == std::pair(states::at(number), number + 1));
}

} // namespace

TEST_CASE("a table tells a wall from its last column") {
    check_square_index<254>();
    check_square_index<255>();
    check_square_index<256>();
    check_square_index<65'534>();
    check_square_index<65'535>();
}

TEST_CASE("a table finds each of its states, and no other") {
    check_state_index<255, 1000>(false);
    check_state_index<256, 1000>(false);
    check_state_index<86, 3>(true); // 256 places
    check_state_index<129, 2>(true);
    check_state_index<254, 2>(true);
    check_state_index<255, 2>(true);
}

TEST_CASE("an index that takes several evaluations to build has every state") {
    check_state_index<20'000, 2>(true);
    check_state_index<20'000, 1000>(false);
}

TEST_CASE("a state that owns memory comes back from its bytes") {
    const std::vector<std::vector<i64>> states{
        {}, {0}, {127}, {128}, {128, 0}, {16'383}, {16'384}, {-1}, {INT64_MIN}, std::vector<i64>(128, 1)};
    detail::state_list<std::vector<i64>, detail::list_size{10, 256}> list;
    detail::list_size used;
    for (const auto& state : states)
        list.append(state, used);
    for (std::size_t index = 0; index != states.size(); ++index) {
        CHECK(list.view()[index] == states[index]);
        for (std::size_t other = 0; other != states.size(); ++other)
            CHECK(list.view().has_at(index, states[other]) == (index == other));
    }
}

} // namespace internals
