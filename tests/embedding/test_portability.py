"""The library under other flags and on other processors: test_portability.py CLASS SINGLE_HEADER."""

import struct
import subprocess
import sys
import unittest
from fractions import Fraction
from itertools import product
from pathlib import Path

from include_chains import include_chains
from macros import macros_in, replaced_in, replaced_under
from toolchain import BARE, HOST, TOP, build, header_flags, loaded_sections, needed_symbols, output_of, size_of

# Debian's cross builds of GCC cannot be installed beside g++-multilib, so Clang compiles for other systems.
CLANG = "clang++-19"


class Headers(unittest.TestCase):
    def test_each_compiles_alone(self):
        chains = include_chains(TOP / "include")
        self.assertCountEqual(sum(chains, []), (TOP / "include" / "knightwalk").rglob("*.hpp"))
        self.assertIn(TOP / "include" / "knightwalk" / "core.hpp", [chain[-1] for chain in chains])
        for chain in [*chains, [Path(sys.argv[2]).resolve()]]:
            with self.subTest(chain[-1].name):
                build("unused", "-fsyntax-only", *(f"--include={header}" for header in chain), "-xc++", "/dev/null")

    def test_the_users_names_cause_no_warning(self):
        build("unused", "-fsyntax-only", "globals.cpp")


class Threads(unittest.TestCase):
    def test_those_that_cannot_start_are_done_without_when_there_are_no_exceptions(self):
        started = int(output_of(build("crowded", "crowded.cpp", "-pthread", *BARE)))
        self.assertTrue(1 < started < 1000, started)


class Cpp23(unittest.TestCase):
    def test_programs_have_no_warnings(self):
        for source in ("answers.cpp", TOP / "examples" / "exact_answers.cpp"):
            build("unused", "-std=c++2b", "-fsyntax-only", source)


class SameBits(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.usual = output_of(build("usual", "answers.cpp")).splitlines()

    def test_the_usual_build_is_right(self):
        self.assertEqual(self.usual[:2], ["1/16", str(*struct.unpack("Q", struct.pack("d", 0.0625)))])
        self.assertIn("101338/51901", self.usual)  # OEIS A376736 and A376737

    def test_fast_math_without_exceptions(self):
        program = build("fast", "answers.cpp", "-O2", "-ffast-math", *BARE)
        self.assertEqual(output_of(program).splitlines(), self.usual)

    def test_32_bits(self):
        """This target has no __int128, so the library's portable arithmetic is what runs."""
        self.assertNotIn("__SIZEOF_INT128__", build("macros", "-m32", "-dM", "-E", "-xc++", "/dev/null").read_text())
        program = build("narrow", "answers.cpp", "-O1", "-m32")
        self.assertEqual(output_of(program).splitlines(), self.usual)

    def assert_same_under_qemu(self, processor):
        program = build(processor, "answers.cpp", "-static", compiler=[CLANG, f"--target={processor}-linux-gnu"])
        self.assertEqual(output_of(f"qemu-{processor}", program).splitlines(), self.usual)

    def test_aarch64(self):
        """Here char is unsigned, and Clang fuses a multiplication and an addition even without optimising."""
        self.assert_same_under_qemu("aarch64")

    def test_s390x(self):
        """This processor is big-endian."""
        self.assert_same_under_qemu("s390x")


class Windows(unittest.TestCase):
    MINGW = ["x86_64-w64-mingw32-g++-posix"]
    MACROS = ["--include=windows.h", "--include=foreign_macros.hpp"]

    def macros(self, *flags):
        return macros_in(build("macros", *flags, "-dM", "-E", "-xc++", "/dev/null", compiler=self.MINGW).read_text())

    def test_no_name_is_a_macro_of_windows_or_qt(self):
        """A compiler would miss some: `near` expands to nothing, which is often still valid."""
        macros = self.macros(*self.MACROS) - self.macros("--include=bits/stdc++.h")
        sample = 'int near = max (1\'0, "far"), slots = (min)(); // small\n#include <emit>\ninterface'
        self.assertEqual(replaced_in(sample, macros), {"near", "max(", "slots", "interface"})
        self.assertEqual(replaced_under(TOP / "include" / "knightwalk", macros), [])

    def test_mingw_compiles_after_those_macros(self):
        everything = ["--include=knightwalk/knightwalk.hpp", "-idirafter", "/usr/include"]  # for Boost
        build("unused", "-fsyntax-only", *self.MACROS, *everything, "answers.cpp", compiler=self.MINGW)

    def test_clang_cl_needs_no_division_from_its_runtime(self):
        """Microsoft's headers are not to be had, so this is its target with the few of libstdc++ that are needed."""
        compiler = [CLANG, "--target=x86_64-pc-windows-msvc", "-ffreestanding", "-D__STRICT_ANSI__"]
        compiler += header_flags(HOST)
        self.assertNotRegex(needed_symbols(build("ours.obj", "-c", "wide_division.cpp", compiler=compiler)), "ti3")
        native = build("native.obj", "-c", "wide_division.cpp", "-DNATIVE", compiler=compiler)
        self.assertIn("__udivti3", needed_symbols(native))


def knight_odds(most_moves):
    """The chance of staying on a chessboard, by moves and then by rows, from the textbook's loop."""
    leaps = [leap for leap in product(range(-2, 3), repeat=2) if abs(leap[0] * leap[1]) == 2]
    paths = dict.fromkeys(product(range(8), repeat=2), 1)
    for moves in range(most_moves + 1):
        yield from (Fraction(count, 8**moves) for count in paths.values())
        paths = {(r, c): sum(paths.get((r + down, c + right), 0) for down, right in leaps) for r, c in paths}


class CortexM(unittest.TestCase):
    # -Wno-psabi: GCC notes every function whose calling convention changed in version 7.
    COMPILER = ["arm-none-eabi-g++", "-mcpu=cortex-m0", "-mthumb", "-Os", "-Wno-psabi", *BARE]

    @classmethod
    def setUpClass(cls):
        cls.table = build("arm.o", "-c", "checked.cpp", compiler=cls.COMPILER)
        cls.program = build("cortex_m.o", "-c", "cortex_m.cpp", compiler=cls.COMPILER)

    def lines_printed(self, *link_flags):
        """With no system stubs, the link fails if anything needs the C library's abort or malloc."""
        flags = ["-nostartfiles", "--specs=nano.specs", "-Tcortex_m.ld", *link_flags]
        image = build("image", self.table, self.program, *flags, compiler=self.COMPILER)
        qemu = ["qemu-system-arm", "-machine", "microbit", "-nodefaults", "-display", "none", "-semihosting"]
        result = subprocess.run([*qemu, "-kernel", image], capture_output=True, text=True, check=True, timeout=120)
        return result.stderr.splitlines()

    def test_a_table_is_small_and_read_only(self):
        self.assertLess(size_of(self.table), 4096)
        self.assertLessEqual(sum(section.size for section in loaded_sections(self.table) if section.writable), 4)
        self.assertNotRegex(needed_symbols(self.table), "operator new|alloc|__aeabi_[fd]")

    def test_tables_are_right_and_a_bad_index_calls_the_handler_and_traps(self):
        *entries, others, handled, end = self.lines_printed()
        self.assertEqual(entries, [struct.pack(">f", chance).hex() for chance in knight_odds(64)])
        self.assertEqual((others, end), ("right", "fault"))
        self.assertIn("moves 65", handled)

    def test_firmware_that_has_abort_ends_there(self):
        *_, handled, end = self.lines_printed("-Wl,--defsym=abort=on_abort")
        self.assertIn("moves 65", handled)
        self.assertEqual(end, "abort")

    def test_run_time_questions_compile(self):
        build("unused", "-fsyntax-only", "answers.cpp", compiler=self.COMPILER)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:2])
