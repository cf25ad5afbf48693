// A chance as a small unsigned integer, for targets without floats.
//
//     static_assert(kw::knight_probability<kw::fixed<8>>(3, 1, 0, 0).raw == 64);
#pragma once

#include <knightwalk/number/traits.hpp>

#include <iosfwd>

namespace knightwalk {
namespace detail {

/// The raw value of a `fixed` that stands for certainty.
template <class Fixed>
inline constexpr auto largest_raw = static_cast<typename Fixed::raw_type>(max_u64);

} // namespace detail

/// A chance p as the integer nearest to p * (2^Bits - 1), ties to even.
template <int Bits>
    requires(Bits == 8 || Bits == 16 || Bits == 32 || Bits == 64)
struct fixed {
    /// The unsigned integer of `Bits` bits.
    using raw_type =
        std::conditional_t<(Bits <= 16), std::conditional_t<Bits == 8, std::uint8_t, std::uint16_t>,
                           std::conditional_t<Bits == 32, std::uint32_t, std::uint64_t>>;

    /// 0 stands for never, and the largest value for always.
    raw_type raw = 0;

    /// The chance raw / (2^Bits - 1), rounded once.
    template <detail::standard_float Float>
    constexpr explicit operator Float() const {
        using whole = detail::inline_integer<256>;
        return detail::nearest_float<Float>(whole(raw), whole(detail::largest_raw<fixed>));
    }

    /// Comparing and printing go by `raw`: a certain fixed<8> prints as 255.
    friend constexpr auto operator<=>(const fixed&, const fixed&) = default;

    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, fixed chance) {
        return out << std::uint64_t{chance.raw};
    }
};

namespace detail {

template <class Generator, int Bits>
concept generator_of_bits = requires(Generator generator) {
    { generator() } -> std::unsigned_integral;
    requires 0 == (Generator::min)() && (~u64{(Generator::max)()} << (64 - Bits)) == 0;
};

template <int Bits>
concept chance_of_over_8_bits_needs_the_generator_itself_and_not_a_number_from_it = Bits == 8;

/// Whether the lowest `Bits` bits of `random` fall within the chance.
template <int Bits>
constexpr bool is_within(fixed<Bits> chance, u64 random) {
    using raw_type = typename fixed<Bits>::raw_type;
    return static_cast<raw_type>(random) < chance.raw || chance.raw == largest_raw<fixed<Bits>>;
}

} // namespace detail

/// True with the probability `chance`, to within 2^-Bits, from one draw of a generator such as std::mt19937.
/// A `raw` of 0 never happens, and the largest always does. The generator must give at least `Bits` bits.
template <int Bits, detail::generator_of_bits<Bits> Generator>
[[nodiscard]] constexpr bool happens(fixed<Bits> chance, Generator& generator) {
    return detail::is_within(chance, generator());
}

/// The same from an integer whose lowest byte is random. It is only for `fixed<8>`, since an integer's type
/// does not say how many of its bits are random: std::rand() may give 15, and std::mt19937 gives 32 in 64.
template <int Bits, std::unsigned_integral Random>
    requires detail::chance_of_over_8_bits_needs_the_generator_itself_and_not_a_number_from_it<Bits> &&
             (!std::same_as<Random, bool>)
[[nodiscard]] constexpr bool happens(fixed<Bits> chance, Random random) noexcept {
    return detail::is_within(chance, static_cast<std::uint64_t>(random));
}

template <int Bits>
struct detail::number_traits<fixed<Bits>> : basic_number_traits<form::nearest, domain::chances> {
    static constexpr format format_for(const options& /*settings*/) { return {format::kind::fixed, Bits}; }

    static constexpr fixed<Bits> make(const rounded& value, const options& /*settings*/) {
        return {static_cast<typename fixed<Bits>::raw_type>(value.significand.limb(0))};
    }
};

} // namespace knightwalk
