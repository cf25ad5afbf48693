// A fraction compares exactly with a float under -ffast-math, which assumes away infinity, NaN and
// subnormals.
#include <knightwalk/number/fraction.hpp>

#include <cstdio>
#include <cstring>

namespace {

template <class Float, class Word>
int check(Word bits, std::partial_ordering expected) {
    // The optimiser must not know the value.
    const volatile Word hidden = bits;
    const Word copy = hidden;
    Float value = 0;
    std::memcpy(&value, &copy, sizeof value);
    const knightwalk::fraction zero{0};
    if ((zero <=> value) == expected && (zero == value) == (expected == std::partial_ordering::equivalent))
        return 0;
    std::printf("0 is ordered wrongly against the float with the bits %jx\n", std::uintmax_t{bits});
    return 1;
}

template <class Float, class Word>
int check_extremes(Word infinity) {
    constexpr Word sign = ~(~Word{0} >> 1);
    using order = std::partial_ordering;
    return check<Float>(infinity, order::less) + check<Float>(infinity | sign, order::greater) +
           check<Float>(infinity | infinity >> 1, order::unordered) + check<Float>(Word{1}, order::less) +
           check<Float>(sign | 1, order::greater) + check<Float>(sign, order::equivalent);
}

} // namespace

int main() {
    return check_extremes<float>(std::uint32_t{0xff} << 23) +
           check_extremes<double>(std::uint64_t{0x7ff} << 52);
}
