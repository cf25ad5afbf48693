// A corrupted table is rejected, and for the right reason; and a table's rounding knows when it is in doubt.
#include "awkward.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

using detail::table_fault;

template <auto Make, detail::verb Asked, i64 Moves>
struct specimen {
    using search =
        detail::search_for<std::conditional_t<Asked == detail::verb::position,
                                              detail::table_source<Make, Asked, Moves, kw::square{0, 2}>,
                                              detail::table_source<Make, Asked, Moves>>>;
    using exact_counts = detail::exact_counts<search, Moves>;
    using rounded_matrix = detail::moves_matrix<search, false>;
    static_assert(detail::all_finish<exact_counts>());
    static constexpr detail::count_shape shape = exact_counts::shape;
    using lane = detail::lane_of<shape.digits>;

    /// The verdict after adding `change` to one digit of the exact table.
    static constexpr table_fault verdict(std::size_t move, std::size_t column, std::size_t digit,
                                         i64 change) {
        auto counts = exact_counts::all();
        lane& value = counts.items[(shape.planes_before(move) + digit) * shape.width + column];
        value = change < 0 ? value - detail::magnitude(change) : value + detail::magnitude(change);
        value &= (lane{1} << shape.digits.bits) - 1;
        detail::count_checker<typename exact_counts::matrix, shape> checker;
        while (checker.resume(1, counts.items) <= 0) {
        }
        return checker.fault();
    }

    static void check_every_digit() {
        REQUIRE(verdict(0, 0, 0, 0) == table_fault::none);
        for (std::size_t move = 0; move < shape.layers(); ++move)
            for (std::size_t column = 0; column < shape.width; ++column)
                for (std::size_t digit = 0; digit < shape.planes_of(move); ++digit)
                    for (const i64 change : {-1, 1})
                        REQUIRE(verdict(move, column, digit, change) != table_fault::none);
    }

    /// The verdict on a table of doubles after flipping the last bit of one digit, counted from the lowest
    /// that is kept, in one move. Nothing if there is no such digit.
    static constexpr std::optional<table_fault> rounded_verdict(i64 move, std::size_t column,
                                                                std::size_t digit) {
        static_assert(detail::all_finish<detail::matrix_making<search, false>>());
        detail::entry_stepper<rounded_matrix, Moves, double> stepper;
        bool exists = move == 0;
        stepper.resume(detail::usual_share, [&](auto& layer) {
            if (--move == 0 && (exists = layer.low + digit < layer.high)) {
                auto& value = layer.planes[layer.low + digit].items[column];
                value = value % 2 == 0 ? value + 1 : value - 1;
            }
        });
        return exists ? std::optional(stepper.fault) : std::nullopt;
    }

    static void check_every_kept_digit() {
        REQUIRE(rounded_verdict(0, 0, 0) == table_fault::none);
        for (i64 move = 1; move <= Moves; ++move)
            for (std::size_t column = 1; column < shape.width; ++column)
                for (std::size_t digit = 0; const auto fault = rounded_verdict(move, column, digit); ++digit)
                    REQUIRE(fault == table_fault::wrong_checksum);
    }
};

constexpr kw::walk sealed_room() {
    return {kw::board::from_map(".#.o\n##.*"), kw::wazir(), kw::edge::stay};
}

constexpr kw::walk heavy_room() {
    return {kw::board::from_map(".#..o"), kw::piece{{0, 1, 100'000}, {0, -1, 3}}, kw::edge::stay};
}

/// Its denominator takes two words.
constexpr kw::walk vast_room() {
    return {kw::board::from_map(".#...o"), kw::piece{{0, 1, 700'000'000'000'000'001}, {0, -1, 3}, {0, -3, 5}},
            kw::edge::legal};
}

using classic = specimen<kw::knight_walk<4>, detail::verb::survival, 45>;
using sealed = specimen<sealed_room, detail::verb::survival, 26>;
using heavy = specimen<heavy_room, detail::verb::survival, 9>;
using vast = specimen<vast_room, detail::verb::survival, 4>;
using reaching = specimen<sealed_room, detail::verb::reach, 4>;
using spreading = specimen<vast_room, detail::verb::position, 4>;
using counting = specimen<sealed_room, detail::verb::paths, 4>;

static_assert(vast::exact_counts::matrix::is_long && spreading::exact_counts::matrix::is_long);
static_assert(classic::verdict(0, 0, 0, 0) == table_fault::none);
static_assert(classic::verdict(0, 2, 0, -1) == table_fault::wrong_beginning);
static_assert(classic::verdict(17, 0, 0, 1) == table_fault::wrong_denominator);
static_assert(classic::verdict(1, 1, 0, 7) == table_fault::above_one);
static_assert(classic::verdict(2, 1, 0, 20) == table_fault::wrong_trend);
static_assert(classic::verdict(45, 3, 0, 1) == table_fault::wrong_checksum);
static_assert(classic::rounded_verdict(45, 3, 0) == table_fault::wrong_checksum);

/// The word for value / 2^Point, or nothing if it is in doubt or too large. The digits are short, so that
/// many take part.
template <class Entry, int Point>
std::optional<u64> rounded_word(const oracle& value, bool is_exact) {
    using layer_type = detail::array_layer<detail::digit_format{64, 37}, 2, 32>;
    layer_type layer;
    layer.high = 32;
    for (std::size_t digit = 0; digit < layer.high; ++digit)
        layer.planes[digit].items[1] = static_cast<u64>(value >> (37 * digit) & layer_type::mask);
    detail::rounded_words<detail::word_of<Entry>, 1> out;
    detail::layer_rounder<detail::entry_format_of<Entry>, Point, layer_type>::round(layer, 0, is_exact, out,
                                                                                    0);
    return out.doubt_count == 0 && !out.has_overflow ? std::optional<u64>(out.words.items[0]) : std::nullopt;
}

} // namespace

TEST_CASE("a change of 1 in any digit of an exact table is caught") {
    classic::check_every_digit();
    sealed::check_every_digit();
    heavy::check_every_digit();
    vast::check_every_digit();
    reaching::check_every_digit();
    spreading::check_every_digit();
    counting::check_every_digit();
    specimen<sealed_room, detail::verb::exit, 4>::check_every_digit();
}

TEST_CASE("a change of 1 in any digit that a rounded table keeps is caught") {
    classic::check_every_kept_digit();
    vast::check_every_kept_digit();
    reaching::check_every_kept_digit();
    spreading::check_every_kept_digit();
    counting::check_every_kept_digit();
}

TEST_CASE("each check on the counts catches the smallest fault of its kind") {
    // In the sealed corner survival stays exactly 1.
    CHECK(sealed::verdict(26, 1, 0, 1) == table_fault::above_one);
    CHECK(heavy::verdict(9, 1, 0, 1) == table_fault::above_one);
    // From 0,2 no move but the one into the pit loses the piece, so 1 - 1/4 cannot become 13/16.
    CHECK(sealed::verdict(2, 2, 0, 3) == table_fault::wrong_trend);
    CHECK(heavy::verdict(2, 3, 0, 1'000'000) == table_fault::wrong_trend);
    // From 0,4 the pit is an odd number of moves away, so the second move changes nothing.
    CHECK(vast::verdict(2, 4, 0, 1) == table_fault::wrong_trend);
    // On the goal it stays exactly 1.
    CHECK(reaching::verdict(4, 4, 0, -1) == table_fault::wrong_trend);
}

TEST_CASE("rounded entries are checked too") {
    const auto first_fault = []<class Specimen>(Specimen, const auto& words) {
        table_fault fault = table_fault::none;
        for (std::size_t move = 0;
             move * (Specimen::shape.width - 1) != std::size(words) && fault == table_fault::none; ++move)
            fault = detail::check_entries<typename Specimen::exact_counts::matrix>(words, move, 9U);
        return fault;
    };
    // Four layers, for the three kinds of square of the 4 x 4 board.
    const auto survival = [&](std::size_t index, unsigned word) {
        unsigned words[] = {9, 9, 9, 2, 3, 4, 2, 2, 2, 1, 1, 1};
        words[index] = word;
        return first_fault(classic{}, words);
    };
    CHECK(survival(0, 9) == table_fault::none);
    CHECK(survival(0, 8) == table_fault::wrong_beginning);
    CHECK(survival(4, 10) == table_fault::wrong_trend);
    CHECK(survival(6, 3) == table_fault::wrong_trend);
    CHECK(survival(11, 3) == table_fault::wrong_trend);

    const auto reach = [&](std::size_t index, unsigned word) {
        unsigned words[] = {0, 0, 0, 9, 0, 0, 2, 9};
        words[index] = word;
        return first_fault(reaching{}, words);
    };
    CHECK(reach(0, 0) == table_fault::none);
    CHECK(reach(0, 1) == table_fault::wrong_beginning);
    CHECK(reach(6, 10) == table_fault::above_one);
    CHECK(reach(7, 8) == table_fault::wrong_trend);
}

TEST_CASE("a table's rounding is right on either side of a tie, and in doubt where a bound could cross it") {
    constexpr int point = 1183;
    std::mt19937_64 random(5);
    for (int round = 0; round < 2000; ++round) {
        // The first doubles are subnormal, and share the last place of the smallest normal ones.
        const u64 below = (random() % 1023 >> random() % 12) << 52 | random() >> 12;
        const u64 significand = below >> 52 == 0 ? below : (below << 12 >> 12) | u64{1} << 52;
        const oracle step = oracle(1) << (point - 1075 + std::max<u64>(below >> 52, 1));
        const oracle tie = step * significand + step / 2;
        const oracle clear = step >> (2 + random() % 35);
        const oracle lost = step >> (39 + random() % 80);
        const auto word = rounded_word<double, point>;
        REQUIRE(word(tie - clear, false) == below);
        REQUIRE(word(tie + clear, false) == below + 1);
        REQUIRE_FALSE(word(tie - lost, false));
        REQUIRE(word(tie - 1 - lost, true) == below);
        REQUIRE(word(tie + 1 + lost, true) == below + 1);
        REQUIRE(word(tie, true) == below + below % 2);

        const auto check_fixed = [&]<int Bits>(kw::fixed<Bits> /*type*/) {
            const u64 largest = detail::max_u64 >> (64 - Bits);
            const u64 raw = (random() >> random() % 64) % largest;
            const oracle unit = (oracle(1) << point) / largest;
            const oracle middle = (oracle(1) << (point - 1)) * (2 * oracle(raw) + 1) / largest;
            const auto fixed_word = rounded_word<kw::fixed<Bits>, point>;
            REQUIRE(fixed_word(middle - (unit >> (2 + random() % 35)), false) == raw);
            REQUIRE(fixed_word(middle + (unit >> (2 + random() % 35)), false) == raw + 1);
            REQUIRE_FALSE(fixed_word(middle - (unit >> (39 + random() % 80)), false));
            REQUIRE(fixed_word(oracle(1) << point, false) == largest);
        };
        check_fixed(kw::fixed<8>{});
        check_fixed(kw::fixed<64>{});
    }
}

TEST_CASE("a count is refused from the first value that does not fit its type") {
    CHECK(rounded_word<u64, 0>(detail::max_u64, true) == detail::max_u64);
    CHECK_FALSE(rounded_word<u64, 0>(oracle(1) << 64, true));
    CHECK(rounded_word<std::int8_t, 0>(127, true) == 127U);
    CHECK_FALSE(rounded_word<std::int8_t, 0>(128, true));
    const oracle halfway_to_infinity = (oracle(1) << 128) - (oracle(1) << 103);
    CHECK(rounded_word<float, 0>(halfway_to_infinity - 1, true) ==
          std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max()));
    CHECK_FALSE(rounded_word<float, 0>(halfway_to_infinity, true));
    CHECK_FALSE(rounded_word<float, 0>(oracle(1) << 128, true));
}

} // namespace internals
