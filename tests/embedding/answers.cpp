// Prints answers from every engine in every number type of core.hpp, floats as their bits.
// It also prints the operations that they count. However it is compiled, it must print the same.
#include <knightwalk/core.hpp>

#include <bit>
#include <cstdint>
#include <iostream>

namespace kw = knightwalk;

namespace {

constexpr kw::walk cellar() {
    return {kw::board::from_map("..#..\n"
                                ".o...\n"
                                "...#*"),
            kw::king(), kw::edge::legal};
}

template <class T>
void show(const T& value) {
    std::cout << value << '\n';
}

void show(float value) {
    show(std::bit_cast<std::uint32_t>(value));
}

void show(double value) {
    show(std::bit_cast<std::uint64_t>(value));
}

template <int Bits>
void show(kw::fixed<Bits> value) {
    show(std::uint64_t{value.raw});
}

template <class Range>
void show_each(const Range& values) {
    for (const auto& value : values)
        show(value);
}

/// Its weights need wide digits, and its denominator is longer than a word.
constexpr kw::walk gale() {
    return {kw::board::from_map("*..."), kw::piece{{0, 1, 300'000'000'000'000'000}, {0, -1, 7}, {0, -2, 4}},
            kw::edge::legal};
}

void show_tables() {
    show(kw::knight_table<3, 2>.at(2, 0, 0));
    show(kw::knight_table<3, 2, double>.at(2, 0, 0));
    show_each(kw::knight_table<8, 64>.layer(64));
    show_each(kw::reach_table<gale, 3, double>.layer(3));
    show_each(kw::reach_table<gale, 3>.layer(3));
    show_each(kw::knight_table<8, 64, float>.layer(64));
    show_each(kw::reach_table<cellar, 20, double>.layer(20));
    show_each(kw::survival_table<cellar, 20, kw::fixed<64>>.layer(20));
}

void show_moves(const kw::walk& walk) {
    const kw::square start{0, 0};
    for (const kw::engine engine : {kw::engine::step, kw::engine::jump}) {
        show(kw::survival<double>(walk, 2500, start, {.engine = engine}));
        show(kw::survival<float>(walk, 320, start, {.engine = engine}));
        show(kw::survival<kw::fraction<1024>>(walk, 16, start, {.engine = engine}));
        show(kw::survival<kw::decimal>(walk, 1000, start, {.engine = engine, .digits = 50}));
    }
    show_each(kw::exit_chance<double>(walk, kw::series{0, 40}, start));
    show_each(kw::position<double>(walk, 30, start));
    for (const std::uint64_t modulus : {1'000'007ULL, 9'223'372'036'854'775'783ULL, 1ULL << 63})
        show(kw::paths<kw::residue>(walk, 1'000'000'000'000'000'000, start, {.modulus = modulus}));
}

void show_long_run(const kw::walk& walk) {
    const kw::square start{0, 0};
    show(kw::reach<double>(walk, start));
    show(kw::duration<double>(walk, start).value());
    show(kw::duration<kw::fraction<1024>>(walk, start));
    show(kw::duration_variance<kw::decimal>(walk, start, {.digits = 50}));
    show_each(kw::stationary<double>(walk, start));
}

template <class Cursor>
void show_operations(const kw::walk& walk, kw::detail::verb asked, std::int64_t moves,
                     const kw::detail::number_form& numbers, kw::engine engine) {
    namespace detail = kw::detail;
    detail::job work({.engine = engine}, "");
    const auto source = detail::chain_of(walk, detail::query_of(asked, kw::square{0, 0}), moves, {}, work);
    const std::uint32_t start = source.asked.start.where;
    Cursor({source.graph, source.asked, {{moves, moves}, start}, numbers}, work).at(moves, start);
    // The last bits of a sum of doubles may differ, so it is cut where no sum of round figures lies.
    constexpr double cut = 0.4321;
    show(static_cast<std::uint64_t>(work.spent() + cut));
}

/// What each engine counts towards the limits, so that every machine refuses the same requests.
template <class T>
void show_operations(const kw::options& settings = {}) {
    using namespace kw::detail;
    constexpr form takes = number_traits<T>::takes;
    const kw::walk room{kw::board{6}.add_wall({1, 3}), kw::knight()};
    for (const kw::engine engine : {kw::engine::step, kw::engine::jump})
        show_operations<cursor<takes, scope::moves>>(room, verb::survival, 400, form_of<T>(settings), engine);
    show_operations<cursor<takes, scope::whole_walk>>(room, verb::duration, max_i64, form_of<T>(settings),
                                                      kw::engine::automatic);
}

} // namespace

int main() {
    show_tables();
    const kw::walk heavy{kw::board{3, 4}, kw::piece{{0, 1, 99'999'999'999'999'997}, {1, 0, 3}, {-1, -1, 7}}};
    for (const kw::walk& walk : {kw::knight_walk<8>(), cellar(), heavy}) {
        show_moves(walk);
        show_long_run(walk);
    }
    show(kw::survival<kw::decimal>(kw::knight_walk<8>(), 1'000'000'000'000'000'000, kw::square{0, 0}));
    show_operations<double>();
    show_operations<kw::fraction<1024>>();
    show_operations<kw::residue>({.modulus = 998'244'353});
}
