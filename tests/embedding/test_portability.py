"""The library under other flags and on other processors: test_portability.py CLASS SINGLE_HEADER."""

import struct
import sys
import unittest
from pathlib import Path

from include_chains import include_chains
from toolchain import BARE, TOP, build, loaded_sections, needed_symbols, output_of, size_of, table_in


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


class CortexM(unittest.TestCase):
    # -Wno-psabi: GCC notes every function whose calling convention changed in version 7.
    COMPILER = ["arm-none-eabi-g++", "-mcpu=cortex-m0", "-mthumb", "-Os", "-Wno-psabi", *BARE]

    def test_a_table_is_small_read_only_and_the_same_as_here(self):
        there = build("arm.o", "-c", "checked.cpp", compiler=self.COMPILER)
        here = build("host.o", "-c", "checked.cpp", "-Os", *BARE)
        self.assertEqual(table_in(there).content, table_in(here).content)
        self.assertLess(size_of(there), 4096)
        self.assertLessEqual(sum(section.size for section in loaded_sections(there) if section.writable), 4)
        self.assertNotRegex(needed_symbols(there), "operator new|alloc|__aeabi_[fd]")

    def test_firmware_links(self):
        sources = ["firmware.cpp", "checked.cpp", "unchecked.cpp"]
        image = build("image", *sources, "--specs=nano.specs", "--specs=nosys.specs", compiler=self.COMPILER)
        self.assertIn("ARM", output_of("readelf", "--file-header", image))

    def test_run_time_questions_compile(self):
        build("unused", "-fsyntax-only", "answers.cpp", compiler=self.COMPILER)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:2])
