// A table finds its squares and states at the sizes where it begins to store them in more bytes.
#include "awkward.hpp"
#include "support/catch.hpp"

#include <memory>
#include <vector>

namespace internals {
namespace {

/// A row of squares with a column each, and then a wall.
template <std::size_t Columns>
void check_square_index() {
    constexpr detail::region row{{0, 0}, 1, Columns + 1};
    static constexpr detail::table_frame frame{row, row, Columns, true, true};
    std::vector<detail::u32> columns;
    for (detail::u32 column = 1; column <= frame.wall_column(); ++column)
        columns.push_back(column);
    const auto packed = detail::pack_columns<frame>(columns.data());
    const detail::square_index index{&frame, packed.items};
    CHECK(index.at({0, 0}) == 1);
    CHECK(index.at({0, Columns - 1}) == Columns);
    CHECK(index.unchecked(Columns) == 0);
    CHECK_THROWS_AS(index.at({0, Columns}), std::invalid_argument);
}

template <std::size_t States>
void check_state_index() {
    const auto list = std::make_unique<detail::state_list<std::size_t, detail::largest_state_list>>();
    for (detail::list_size used; used.states != States;)
        list->append(7 * used.states, used);
    const auto index = detail::state_index<std::size_t, detail::state_frame{.size = {States, 0}}>::of(*list);
    for (std::size_t number = 0; number != States; ++number) {
        REQUIRE(index.find(7 * number) == number + 1);
        REQUIRE(index.find(7 * number + 1) == 0);
    }
}

} // namespace

TEST_CASE("a table tells a wall from its last column") {
    check_square_index<254>();
    check_square_index<255>();
    check_square_index<256>();
}

TEST_CASE("a table finds each of its states, and no other") {
    check_state_index<255>();
    check_state_index<256>();
}

TEST_CASE("a state that owns memory comes back from its bytes") {
    const std::vector<std::vector<i64>> states{
        {}, {0}, {127}, {128}, {128, 0}, {16'383}, {16'384}, {-1}, {INT64_MIN}, std::vector<i64>(128, 1)};
    detail::state_list<std::vector<i64>, detail::list_size{10, 256}> list;
    detail::list_size used;
    for (const auto& state : states)
        list.append(state, used);
    for (std::size_t index = 0; index != states.size(); ++index) {
        CHECK(list[index] == states[index]);
        for (std::size_t other = 0; other != states.size(); ++other)
            CHECK(list.has_at(index, states[other]) == (index == other));
    }
}

} // namespace internals
