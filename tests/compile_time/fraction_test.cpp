// Arithmetic on fractions and residues in constant expressions, at the compiler's default limits.
#include <knightwalk/core.hpp>

#include <concepts>
#include <cstdint>
#include <limits>
#include <numeric>

namespace testing::fractions {

namespace kw = knightwalk;
using namespace kw::literals;
using kw::fraction;

static_assert(1 - kw::knight_fraction<3, 2, 0, 0> == kw::fraction{15, 16});
static_assert(kw::fraction{1, 3} - kw::fraction{1, 2} == kw::fraction{-1, 6});
static_assert(fraction{2, 3} * fraction{9, -4} / 3 + 1 == fraction{1, 2});
static_assert(abs(fraction{-1, 6}) == -fraction{1, -6} && kw::abs(+fraction{1, 6}) == fraction{1, 6});
static_assert(-fraction{0} == 0 && fraction{-4, 6}.numerator() == -2 && fraction{4, -6}.denominator() == 3);

// The extremes of the built-in integers do not overflow: (2^64 - 1)^2, and 2^63.
static_assert(fraction{UINT64_MAX} * UINT64_MAX == "340282366920938463426481119284349108225"_fraction);
static_assert(fraction{INT64_MIN, -1} == "9223372036854775808"_fraction);

static_assert("0.125"_fraction == kw::fraction{1, 8});
static_assert("-.5"_fraction == fraction{-1, 2} && "+2."_fraction == 2 &&
              "-3/6"_fraction == "-0.50"_fraction);
static_assert(fraction<8>::parse("0.0078125000000000000000000") == fraction{1, 128});

// Storing reduces a value that is too wide.
constexpr fraction<8> narrowed = fraction{1000, 3} * fraction{3, 2000};
constexpr fraction<8> distance = abs(-(narrowed - 1));
static_assert(distance == narrowed && narrowed == fraction{1, 2} &&
              fraction<8>{fraction{512, 1024}} == narrowed);

// Only the result of arithmetic narrows implicitly, so a choice between two widths takes the wider.
static_assert(std::same_as<decltype(true ? fraction<64>{} : fraction<128>{}), fraction<128>>);
static_assert(!std::convertible_to<fraction<128>, fraction<64>>);
static_assert(std::is_assignable_v<fraction<64>&, fraction<128>> &&
              std::is_trivially_copyable_v<fraction<64>>);
static_assert(std::regular<fraction<64>> && std::totally_ordered<decltype(narrowed + narrowed)>);

constexpr auto reassigned() {
    auto value = fraction{1, 2} + 1;
    value = value * value;
    value -= fraction{1, 4};
    value /= 4;
    fraction copy = value;
    value = 3;
    value = fraction{1, 3} * value;
    value = copy + value;
    copy = {1, 2};
    value = copy * value;
    return value;
}
static_assert(reassigned() == fraction{3, 4});

static_assert(static_cast<int>(fraction{-12, 4}) == -3 &&
              static_cast<std::int64_t>(fraction{INT64_MIN}) == INT64_MIN);
static_assert(static_cast<double>(fraction{-1, 8}) == -0.125);
static_assert(!std::convertible_to<fraction<64>, int> && !std::constructible_from<bool, fraction<64>>);

template <class A, class B>
concept adds = requires(A a, B b) { a + b; };
static_assert(adds<fraction<64>, char> && !adds<fraction<64>, double> && !adds<fraction<64>, kw::residue>);

// The double nearest to 0.1 is above it, and the one nearest to 0.3 is below it.
static_assert(kw::knight_fraction<3, 2, 0, 0> < 0.1);
static_assert("0.1"_fraction < 0.1 && 0.3 < "0.3"_fraction && "0.1"_fraction != 0.1L);

template <class Float, class Limits = std::numeric_limits<Float>>
constexpr bool orders_the_extremes =
    fraction{-3, 8} == Float{-0.375} && fraction{0} == -Float{0} && fraction{0} < Limits::denorm_min() &&
    fraction{1, UINT64_MAX} > Limits::denorm_min() && fraction{UINT64_MAX} < Limits::max() &&
    fraction{1} < Limits::infinity() && fraction{-1} > -Limits::infinity() &&
    (fraction{1} <=> Limits::quiet_NaN()) == std::partial_ordering::unordered;
static_assert(orders_the_extremes<float> && orders_the_extremes<double> && orders_the_extremes<long double>);

static_assert(kw::expect_equal<1 - kw::knight_fraction<3, 2, 0, 0>, "30/32"_fraction>);
static_assert(kw::expect_equal<fraction{-6, 2}, fraction<2>{-3}>);

// A failed expect_equal shows groups of digits, which are read one after another.
static_assert(
    std::same_as<kw::detail::shown_as<kw::detail::fraction_argument("-12345678901234567005/7"_fraction)>,
                 kw::shown::over<kw::shown::digits<-12345678901234567, 0, 0, 5>, kw::shown::digits<7>>>);

constexpr auto layer = kw::position_table<kw::knight_walk<8>, 30, kw::square{6, 4}>.layer(30);
static_assert(std::accumulate(layer.begin(), layer.end(), kw::fraction<128>{}) ==
              kw::knight_fraction<8, 30, 6, 4>);

// Neighbouring Fibonacci numbers are coprime, and take Euclid's algorithm longest. These have 500 bits.
constexpr bool reduces_fibonacci_quotients() {
    fraction<512> before = 1;
    fraction<512> last = 1;
    for (int n = 2; n < 720; ++n) {
        const fraction<512> next = before + last;
        before = last;
        last = next;
        if (n >= 700 && (last * 1001 / (before * 1001)).denominator() != before)
            return false;
    }
    return true;
}
static_assert(reduces_fibonacci_quotients());

// The sum of 1 / (n (n + 1)) telescopes.
constexpr fraction<64> telescoping_sum(int last) {
    fraction<64> sum;
    for (int n = 1; n <= last; ++n)
        sum += fraction{1, n} / (n + 1);
    return sum;
}
static_assert(telescoping_sum(200) == fraction{200, 201});

constexpr kw::residue three{3, 7};
static_assert(three + three * 4 == 1 && 1 - three == 5 && 1 / three == 5 && -three == kw::residue{-3, 7});
static_assert(kw::residue{} + three == three && kw::residue{} * 5 == kw::residue{} &&
              kw::residue{}.modulus() == 1);
static_assert(kw::knight_probability<kw::residue>(3, 2, 0, 0, {.modulus = 7}) * 16 == 1);

} // namespace testing::fractions
