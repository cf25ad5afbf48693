#include "awkward.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <numeric>

namespace internals {

// Constant evaluation would stop at a write past the copy's limbs.
static_assert([] {
    using knightwalk::detail::bigint;
    bigint was_long = bigint(1) << 1000;
    was_long -= bigint(1) << 1000;
    return was_long + 5 == 5;
}());

TEST_CASE("the library's integers agree with GMP's") {
    std::mt19937_64 random(1);
    for (int round = 0; round < 20000; ++round) {
        const bigint a = awkward_integer(random);
        const bigint b = awkward_integer(random);
        const oracle x = as_oracle(a);
        const oracle y = as_oracle(b);
        const auto shift = static_cast<i64>(random() % 200);
        CAPTURE(x, y, shift);
        REQUIRE(as_oracle(a + b) == x + y);
        REQUIRE(as_oracle(a - b) == x - y);
        REQUIRE(as_oracle(a * b) == x * y);
        REQUIRE((a < b) == (x < y));
        REQUIRE(abs(as_oracle(a << shift)) == abs(x) << shift);
        REQUIRE(abs(as_oracle(a >> shift)) == abs(x) >> shift);
        REQUIRE(detail::digits_of(a) == abs(x).str());
        if (y != 0) {
            const oracle remainder = as_oracle(a % b);
            REQUIRE(as_oracle(a / b) * y + remainder == x);
            REQUIRE((abs(remainder) < abs(y) && remainder * x >= 0));
        }
    }
}

TEST_CASE("the portable 128-bit integer agrees with GMP's") {
    std::mt19937_64 random(2);
    const oracle radix = oracle(1) << 128;
    const auto value_of = [](detail::portable_u128 wide) {
        return (oracle(static_cast<u64>(wide >> 64)) << 64) + static_cast<u64>(wide);
    };
    for (int round = 0; round < 10000; ++round) {
        const u64 words[] = {awkward_word(random), awkward_word(random), awkward_word(random),
                             awkward_word(random)};
        const auto a = detail::portable_u128(words[0]) << 64 | words[1];
        const auto b = detail::portable_u128(words[2]) << 64 | words[3];
        const oracle x = (oracle(words[0]) << 64) + words[1];
        const oracle y = (oracle(words[2]) << 64) + words[3];
        const auto shift = static_cast<int>(random() % 128);
        CAPTURE(x, y, shift);
        REQUIRE(value_of(a + b) == (x + y) % radix);
        REQUIRE(value_of(a - b) == (x + radix - y) % radix);
        REQUIRE(value_of(a * b) == x * y % radix);
        const u64 divisor = std::max<u64>(words[3] >> (round % 2 == 0 ? 0 : shift / 2), 1);
        REQUIRE(value_of(a / divisor) == x / divisor);
        REQUIRE(a % divisor == x % divisor);
        REQUIRE(value_of(a & b) == (x & y));
        REQUIRE(value_of(a << shift) == (x << shift) % radix);
        REQUIRE(value_of(a >> shift) == x >> shift);
        REQUIRE((a < b) == (x < y));
        const auto with_sign = static_cast<std::int64_t>(words[0]);
        REQUIRE(value_of(with_sign) == (radix + with_sign) % radix);
    }
}

TEST_CASE("modular arithmetic agrees with GMP's for moduli up to 2^63") {
    std::mt19937_64 random(3);
    for (int round = 0; round < 5000; ++round) {
        const u64 modulus = (awkward_word(random) >> 1) + 1;
        const detail::modular ring(modulus);
        std::vector<u64> a(random() % 30 + 1);
        oracle squares = 0;
        for (u64& value : a) {
            value = random() % 2 == 0 ? modulus - 1 : awkward_word(random) % modulus;
            squares += oracle(value) * value;
        }
        const bigint whole = awkward_integer(random);
        CAPTURE(modulus, a[0]);
        REQUIRE(ring.dot(a.data(), a.data(), a.size()) == squares % modulus);
        REQUIRE(ring.residue_of(whole) == (as_oracle(whole) % modulus + modulus) % modulus);
        const detail::maybe<u64> inverse = ring.inverse(a[0]);
        REQUIRE(static_cast<bool>(inverse) == (std::gcd(a[0], modulus) == 1));
        REQUIRE((!inverse || (oracle(*inverse) * a[0] - 1) % modulus == 0));
    }
}

TEST_CASE("primes are told from strong pseudoprimes, and composites are split") {
    // OEIS A014233: the least odd numbers that pass the test for the first 1 to 9 prime bases.
    for (const u64 liar : {2047ULL, 1373653ULL, 25326001ULL, 3215031751ULL, 2152302898747ULL,
                           3474749660383ULL, 341550071728321ULL, 3825123056546413051ULL}) {
        CHECK_FALSE(detail::is_prime(liar));
        const u64 factor = detail::prime_factor(liar);
        CHECK((factor > 1 && factor < liar && liar % factor == 0));
    }
    CHECK(detail::is_prime(at_run_time((u64{1} << 61) - 1)));
    CHECK(detail::prime_factor(at_run_time(u64{2147483647} * 2147483647)) == 2147483647);
}

TEST_CASE("intervals keep the true value at any precision") {
    std::mt19937_64 random(4);
    for (int round = 0; round < 5000; ++round) {
        const bigint a = awkward_integer(random, false);
        const bigint b = awkward_integer(random, false) + 1;
        const auto precision = static_cast<i64>(random() % 100) + 2;
        const detail::interval x = shortened(exactly(a), precision);
        const detail::interval y = shortened(exactly(b), precision);
        CAPTURE(as_oracle(a), as_oracle(b), precision);
        REQUIRE(encloses(add(x, y, precision), as_oracle(a + b)));
        REQUIRE(encloses(subtract(add(x, y, precision), y, precision), as_oracle(a)));
        REQUIRE(encloses(multiply(x, y, precision), as_oracle(a * b)));
        REQUIRE(encloses(divide(x, y, precision), as_oracle(a), as_oracle(b)));
        REQUIRE(encloses(power(x, 5, precision), pow(as_oracle(a), 5)));
        const auto terms = static_cast<unsigned>(round % 12);
        oracle sum = 0;
        for (unsigned term = 0; term < terms; ++term)
            sum = sum * as_oracle(a) + 1;
        REQUIRE(encloses(geometric_sum(x, terms, precision), sum));
        REQUIRE(
            (encloses(hull(x, y, precision), as_oracle(a)) && encloses(hull(x, y, precision), as_oracle(b))));
    }
}

TEST_CASE("the rough logarithm is never too small") {
    for (u64 value = 1; value < 3000; ++value) {
        const double excess = detail::rough_log2(value) - std::log2(static_cast<double>(value));
        REQUIRE((excess >= 0 && excess < 0.09));
    }
}

} // namespace internals
