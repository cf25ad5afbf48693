// Prints the bytes of compile-time tables, which test_c_header.py compares with those of exported ones.
#include <knightwalk/core.hpp>

#include <cstdio>
#include <span>

namespace kw = knightwalk;

namespace {

constexpr kw::walk cellar() {
    return {kw::board::from_map("..#.\n"
                                ".o..\n"
                                "...*"),
            kw::king(), kw::edge::legal};
}

template <class Table>
void print_bytes(const char* name, const Table& table) {
    const auto entries = table.to_array();
    std::printf("%s ", name);
    for (const std::byte byte : std::as_bytes(std::span{entries}))
        std::printf("%02x", static_cast<unsigned>(byte));
    std::printf("\n");
}

} // namespace

int main() {
    print_bytes("knight_double", kw::knight_table<8, 40, double>);
    print_bytes("subnormal_float", kw::knight_table<4, 130, float>);
    print_bytes("cellar_fixed8", kw::survival_table<cellar, 9, kw::fixed<8>>);
    print_bytes("cellar_fixed16", kw::exit_table<cellar, 9, kw::fixed<16>>);
    print_bytes("cellar_fixed32", kw::reach_table<cellar, 9, kw::fixed<32>>);
    print_bytes("cellar_fixed64", kw::position_table<cellar, 9, kw::square{0, 1}, kw::fixed<64>>);
    print_bytes("cellar_uint32", kw::paths_table<cellar, 9, std::uint32_t>);
}
