// Firmware with no start-up files and no system calls. It prints through the debugger, which QEMU plays:
// a table's entries as their bits, whether other kinds of table are right, and what a bad index leads to.
#include "odds.hpp"

#include <knightwalk/core.hpp>

#include <bit>
#include <cstdint>

namespace kw = knightwalk;

namespace {

// The numbers are those of Arm's semihosting interface.
constexpr std::uintptr_t write_text = 0x04;
constexpr std::uintptr_t report_exception = 0x18;
constexpr std::uintptr_t application_exit = 0x20026;

void ask_debugger([[maybe_unused]] std::uintptr_t request, [[maybe_unused]] std::uintptr_t argument) {
#ifdef __arm__
    asm volatile("mov r0, %0\n mov r1, %1\n bkpt 0xab"
                 :
                 : "r"(request), "r"(argument)
                 : "r0", "r1", "memory");
#endif
}

void print_line(const char* text) {
    ask_debugger(write_text, std::bit_cast<std::uintptr_t>(text));
    ask_debugger(write_text, std::bit_cast<std::uintptr_t>(&"\n"));
}

void print_bits(float value) {
    auto bits = std::bit_cast<std::uint32_t>(value);
    char digits[9]{};
    for (int place = 7; place >= 0; --place, bits >>= 4)
        digits[place] = "0123456789abcdef"[bits & 15];
    print_line(digits);
}

/// On 3 x 3 a knight leaves the rim with the chance 3/4 at each move, so it lasts 4/3 moves on average.
bool other_tables_are_right(int corner) {
    const kw::table_view<kw::fixed<8>> view = kw::knight_table<3, 2, kw::fixed<8>>;
    return kw::knight_table<3, 2>.at(corner + 2, corner, corner) == kw::fraction{1, 16} &&
           view.at(corner + 1, corner, corner).raw == 64 &&
           kw::duration_table<kw::knight_walk<3>, float>.at(corner, corner).value() == 4.0F / 3;
}

} // namespace

extern "C" void on_reset() {
    for (int moves = 0; moves <= 64; ++moves)
        for (int number = 0; number < 64; ++number)
            print_bits(checked_odds(moves, number / 8, number % 8));
    const volatile int corner = 0;
    print_line(other_tables_are_right(corner) ? "right" : "wrong");
    kw::set_error_handler(print_line);
    print_bits(checked_odds(65, 0, 0));
    ask_debugger(report_exception, application_exit);
}

extern "C" void on_fault() {
    print_line("fault");
    ask_debugger(report_exception, application_exit);
}

/// One of the two images has this under the name abort.
extern "C" void on_abort() {
    print_line("abort");
    ask_debugger(report_exception, application_exit);
}
