// A corrupted table is rejected, and for the right reason.
#include "awkward.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

using detail::table_fault;

template <auto Make, detail::verb Asked, i64 Moves>
struct specimen {
    static constexpr detail::table_shape shape = detail::shape_of<Make, detail::query_of(Asked), Moves>;

    /// The verdict after adding `change` to one digit.
    static constexpr table_fault verdict(std::size_t move, std::size_t column, std::size_t digit,
                                         i64 change) {
        auto counts = detail::table_block<Make, shape, shape.layers(), 0>::counts;
        u64& word = counts.items[move * shape.layer_words() + column * shape.digits + digit];
        word = (word + static_cast<u64>(change)) & detail::digit_mask;
        return detail::count_checker(shape, detail::frozen_of<Make, shape>.process.items)
            .check(nullptr, counts.items, 0, shape.layers());
    }

    static void check_every_digit() {
        REQUIRE(verdict(0, 0, 0, 0) == table_fault::none);
        for (std::size_t move = 0; move < shape.layers(); ++move)
            for (std::size_t column = 0; column <= shape.stored_states(); ++column)
                for (std::size_t digit = 0; digit < shape.digits_after(move); ++digit)
                    for (const i64 change : {-1, 1})
                        REQUIRE(verdict(move, column, digit, change) != table_fault::none);
    }
};

constexpr kw::walk sealed_room() {
    return {kw::board::from_map(".#.o\n##.*"), kw::wazir(), kw::edge::stay};
}

constexpr kw::walk heavy_room() {
    return {kw::board::from_map(".#..o"), kw::piece{{0, 1, 100'000}, {0, -1, 3}}, kw::edge::stay};
}

/// Its denominator takes two digits.
constexpr kw::walk vast_room() {
    return {kw::board::from_map(".#..o"), kw::piece{{0, 1, 700'000'000'000'000'001}, {0, -1, 3}},
            kw::edge::stay};
}

template <class Entry>
Entry rounded_entry(const oracle& count, const oracle& denominator) {
    const auto digits_of = [](const oracle& value) {
        std::array<u64, 5> digits{};
        for (std::size_t index = 0; index < digits.size(); ++index)
            digits[index] = static_cast<u64>(value >> (index * detail::digit_bits) & detail::digit_mask);
        return digits;
    };
    const auto below = digits_of(denominator);
    return detail::entry_rounder<Entry>(below.data(), below.size())(digits_of(count).data());
}

/// Rounds (2^53 + n) / (2^53 * parts) for each odd n below 2,000 in one constant evaluation, and gives the
/// last. The general rounding would pass the compiler's limit.
template <class Entry>
constexpr Entry last_of_a_wide_layer(u64 parts) {
    const u64 denominator[] = {0, 32 * parts};
    const detail::entry_rounder<Entry> round(denominator, 2);
    Entry last{};
    for (u64 count[] = {1, 32}; count[0] < 2000; count[0] += 2)
        last = round(count);
    return last;
}

static_assert(last_of_a_wide_layer<double>(2) == 0.5 + 2000 * 0x1p-54, "each is a tie");
static_assert(last_of_a_wide_layer<kw::fixed<64>>(3).raw == ((u64{1} << 53) + 1999) / 3 * 2048);

using classic = specimen<kw::knight_walk<4>, detail::verb::survival, 18>;
using sealed = specimen<sealed_room, detail::verb::survival, 26>;
using heavy = specimen<heavy_room, detail::verb::survival, 5>;
using vast = specimen<vast_room, detail::verb::survival, 4>;
using reaching = specimen<sealed_room, detail::verb::reach, 4>;

static_assert(classic::verdict(0, 0, 0, 0) == table_fault::none);
static_assert(classic::verdict(0, 2, 0, -1) == table_fault::wrong_beginning);
static_assert(classic::verdict(17, 0, 0, 1) == table_fault::wrong_denominator);
static_assert(classic::verdict(1, 1, 0, 7) == table_fault::above_one);
static_assert(classic::verdict(2, 1, 0, 20) == table_fault::wrong_trend);
static_assert(classic::verdict(18, 3, 0, 1) == table_fault::wrong_checksum);

} // namespace

TEST_CASE("a change of 1 in any digit of a table is caught") {
    classic::check_every_digit();
    sealed::check_every_digit();
    heavy::check_every_digit();
    vast::check_every_digit();
    reaching::check_every_digit();
    specimen<sealed_room, detail::verb::exit, 4>::check_every_digit();
    specimen<sealed_room, detail::verb::paths, 4>::check_every_digit();
}

TEST_CASE("each check on the counts catches the smallest fault of its kind") {
    // In the sealed corner survival stays exactly 1.
    CHECK(sealed::verdict(26, 1, 0, 1) == table_fault::above_one);
    CHECK(heavy::verdict(5, 1, 0, 1) == table_fault::above_one);
    // From 0,2 no move but the one into the pit loses the piece, so 1 - 1/4 cannot become 13/16.
    CHECK(sealed::verdict(2, 2, 0, 3) == table_fault::wrong_trend);
    CHECK(heavy::verdict(2, 3, 0, 1'000'000) == table_fault::wrong_trend);
    CHECK(vast::verdict(2, 3, 1, 1'000'000) == table_fault::wrong_trend);
    // On the goal it stays exactly 1.
    CHECK(reaching::verdict(4, 4, 0, -1) == table_fault::wrong_trend);
}

TEST_CASE("a table's quick rounding is right on either side of a tie, near it and far from it") {
    std::mt19937_64 random(5);
    for (int round = 0; round < 4000; ++round) {
        const oracle wide = (oracle(random() | u64{1} << 63) << 128 | oracle(random()) << 64 | random());
        const oracle denominator = wide >> random() % 48 << 1 | 1;
        // From 1 to 2^-68 of the denominator, which spans the width of the doubt.
        const oracle distance = denominator >> (68 + random() % 64) >> (round % 4 == 0 ? 200 : 0);
        // The entries just below and above (below + 1/2) / units.
        const auto beside_tie = [&]<class Entry>(Entry /*type*/, u64 below, const oracle& units) {
            const oracle tie = denominator * (2 * oracle(below) + 1);
            return std::pair{rounded_entry<Entry>((tie - 1) / (2 * units) - distance, denominator),
                             rounded_entry<Entry>(tie / (2 * units) + 1 + distance, denominator)};
        };
        const u64 significand = random() >> 12 | u64{1} << 52;
        REQUIRE(beside_tie(0.0, significand, oracle(1) << 53) ==
                std::pair{static_cast<double>(significand) / 0x1p53,
                          static_cast<double>(significand + 1) / 0x1p53});
        const u64 raw = (random() >> random() % 64) % detail::max_u64;
        REQUIRE(beside_tie(kw::fixed<64>{}, raw, detail::max_u64) ==
                std::pair{kw::fixed<64>{raw}, kw::fixed<64>{raw + 1}});
        const auto byte = static_cast<std::uint8_t>(random() % 255);
        REQUIRE(beside_tie(kw::fixed<8>{}, byte, 255) ==
                std::pair{kw::fixed<8>{byte}, kw::fixed<8>{static_cast<std::uint8_t>(byte + 1)}});
        REQUIRE(rounded_entry<u64>(raw, 1) == raw);
    }
    CHECK(rounded_entry<kw::fixed<64>>(7, 7).raw == detail::max_u64);
    CHECK(rounded_entry<u64>(detail::max_u64, 1) == detail::max_u64);
    CHECK_THROWS_AS(rounded_entry<u64>(oracle(1) << 64, 1), std::range_error);
    CHECK_THROWS_AS(rounded_entry<u64>((oracle(1) << 100) - 1, 1), std::range_error);
    // Over a power of 2: two ties, and what only the bits beyond the leading ones tell from a tie.
    const oracle half = oracle(1) << 53;
    CHECK(rounded_entry<double>(half + 1, 2 * half) == 0.5);
    CHECK(rounded_entry<double>(half + 3, 2 * half) == 0.5 + 0x1p-52);
    CHECK(rounded_entry<double>(((half + 1) << 43) + 1, half << 44) == 0.5 + 0x1p-53);
    CHECK(rounded_entry<double>(((half + 1) << 44) + 1, half << 45) == 0.5 + 0x1p-53);
    CHECK(rounded_entry<double>((half + 1) << 99, (half << 100) - 1) == 0.5 + 0x1p-53);
    CHECK(rounded_entry<double>(half + 3, (half << 100) + 1) == (0.5 + 0x1p-53) * 0x1p-99);
    // Half of the smallest float is a tie, which goes to 0.
    CHECK(rounded_entry<float>(1, oracle(1) << 150) == 0);
    CHECK(rounded_entry<float>(1, (oracle(1) << 150) - 1) == 0x1p-149F);
    CHECK(rounded_entry<float>(1, oracle(3) << 150) == 0);
}

TEST_CASE("a 16 x 16 map with 64 moves is let in for leaps whose weights total 36") {
    const kw::piece uneven{{1, 2, 1},  {2, 1, 2},  {-1, 2, 3},  {-2, 1, 4},
                           {1, -2, 5}, {2, -1, 6}, {-1, -2, 7}, {-2, -1, 8}};
    kw::board map(16);
    for (i64 wall = 0; wall < 40; ++wall) {
        map.add_wall({(7 * wall + 1) % 16, (5 * wall * wall + wall / 16 + 3) % 16});
        CHECK(
            detail::table_draft({map, uneven, kw::edge::legal}, detail::query_of(detail::verb::survival), 64)
                .shape.fits());
    }
}

TEST_CASE("rounded entries are checked too") {
    constexpr detail::table_shape shape = classic::shape;
    const auto verdict = [&](std::size_t index, float value) {
        auto entries = kw::knight_table<4, 18, float>.stored;
        entries.items[index] = value;
        return detail::check_entries<float>(shape, nullptr, entries.items, shape.layers(), 1);
    };
    CHECK(verdict(0, 1) == table_fault::none);
    CHECK(verdict(0, 0.5F) == table_fault::wrong_beginning);
    CHECK(verdict(4, 1.5F) == table_fault::above_one);
    CHECK(verdict(4, -0.25F) == table_fault::above_one);
    CHECK(verdict(7, 0.75F) == table_fault::wrong_trend);
}

} // namespace internals
