"""Files that include compiled.hpp hold no engine: test_compiled.py THEIR_ARCHIVE ENGINES_ARCHIVE.

The files are built without optimisation, so that no function can hide by being inlined.
"""

import re
import sys
import unittest

from toolchain import TOP, needed_symbols, output_of

ASKERS, ENGINES = sys.argv[1:]


def defined_symbols(archive) -> str:
    return output_of("nm", "--defined-only", "--demangle", archive)


def entry_points(symbols: str) -> set[str]:
    return set(re.findall(r" (knightwalk::detail::out_of_line<.*>::call)\(", symbols))


def engine_functions(symbols: str) -> list[str]:
    """The member functions of the engines' classes, except those that only make, move or destroy one."""
    headers = "".join(path.read_text(encoding="utf-8") for path in TOP.glob("include/knightwalk/engine/*/*.hpp"))
    classes = "|".join(re.findall(r"^(?:class|struct) (\w+)", headers, re.MULTILINE))
    return re.findall(rf" [TW] (knightwalk::detail::({classes})(?:<.*>)?::(?!~|\2\(|operator=)\w+)\(", symbols)


class Compiled(unittest.TestCase):
    def test_every_entry_point_is_used_and_left_to_the_engines(self):
        compiled_once = entry_points(defined_symbols(ENGINES))
        self.assertNotEqual(compiled_once, set())
        self.assertEqual(entry_points(needed_symbols(ASKERS)), compiled_once)
        self.assertEqual(entry_points(defined_symbols(ASKERS)), set())

    def test_no_engine_is_compiled_again(self):
        self.assertNotEqual(engine_functions(defined_symbols(ENGINES)), [])
        self.assertEqual(engine_functions(defined_symbols(ASKERS)), [])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
