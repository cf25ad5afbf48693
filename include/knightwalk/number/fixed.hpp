#pragma once

#include <knightwalk/number/traits.hpp>

#include <iosfwd>

namespace knightwalk {

/// A chance p as the integer nearest to p * (2^Bits - 1), ties to even.
template <int Bits>
    requires(Bits == 8 || Bits == 16 || Bits == 32 || Bits == 64)
struct fixed {
    using raw_type =
        std::conditional_t<(Bits <= 16), std::conditional_t<Bits == 8, std::uint8_t, std::uint16_t>,
                           std::conditional_t<Bits == 32, std::uint32_t, std::uint64_t>>;

    raw_type raw = 0;

    friend constexpr auto operator<=>(const fixed&, const fixed&) = default;

    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, fixed chance) {
        return out << std::uint64_t{chance.raw};
    }
};

/// Draws an event, given `Bits` uniformly random bits. An entry of 0 never happens and the largest always
/// does.
template <int Bits>
[[nodiscard]] constexpr bool happens(fixed<Bits> chance, typename fixed<Bits>::raw_type random) noexcept {
    return random < chance.raw || chance.raw == std::numeric_limits<decltype(random)>::max();
}

template <int Bits>
struct detail::number_traits<fixed<Bits>> : basic_number_traits<form::nearest, domain::chances> {
    static constexpr format format_for(const options& /*settings*/) { return {format::kind::fixed, Bits}; }

    static constexpr fixed<Bits> make(const rounded& value, const options& /*settings*/) {
        return {static_cast<typename fixed<Bits>::raw_type>(value.significand.limb(0))};
    }
};

} // namespace knightwalk
