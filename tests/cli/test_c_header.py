"""Exported tables compile as C99 and as C++, and hold the bits of the compile-time tables."""

import os
import re
import subprocess
import unittest

from command import COMPILER, CommandTest

CELLAR = "--board 3x4 --wall 0,2 --pit 1,1 --goal 2,3 --piece king --edge legal --moves 0..9"
TABLES = {
    "knight_double": "survival --moves 0..40",
    "subnormal_float": "survival --board 4 --moves 0..130 --type float",
    "cellar_fixed8": f"survival {CELLAR} --type fixed8",
    "cellar_fixed16": f"exit {CELLAR} --type fixed16",
    "cellar_fixed32": f"reach {CELLAR} --type fixed32",
    "cellar_fixed64": f"position {CELLAR} --start 0,1 --type fixed64",
    "cellar_uint32": f"paths {CELLAR} --type uint32_t",
}
PRINT_BYTES = r"""
static void print_bytes(const char* name, const void* table, size_t size) {
    printf("%s ", name);
    for (size_t i = 0; i < size; ++i)
        printf("%02x", ((const unsigned char*)table)[i]);
    printf("\n");
}
"""


class Headers(CommandTest):
    def assert_program_prints(self, headers, statements, expected, functions=""):
        """Builds a program on the headers, each given twice, in both languages, and runs it."""
        source = f"{2 * ''.join(headers)}\n#include <stdio.h>\n{functions}\nint main(void) {{\n{statements}\n}}\n"
        program = self.scratch_folder() / "program"
        for language, standard in [("c", "c99"), ("c++", "c++11")]:
            flags = ["-x", language, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
            subprocess.run([*COMPILER, *flags, "-", "-o", program], input=source.encode(), check=True)
            self.assertEqual(subprocess.check_output([program], text=True), expected)

    def test_values_equal_the_compile_time_tables(self):
        headers = [self.output(f"{question} --format c --name {name}") for name, question in TABLES.items()]
        statements = "".join(f'print_bytes("{name}", {name}, sizeof {name});' for name in TABLES)
        expected = subprocess.check_output([os.environ["COMPILE_TIME_TABLES"]], text=True)
        self.assert_program_prints(headers, statements, expected, PRINT_BYTES)

    def test_every_shape(self):
        headers = [
            self.output(f"{question} --format c")
            for question in [
                "3 2 0 0",
                "paths --board 3 --start 0,0 --moves 62..63",
                "paths --board 1x40 --piece king --moves 1 --type int8 --name wide",
                "duration --board 3 --edge legal --goal 0,0 --type float",
                "position --board unbounded --start 0,0 --moves 0..1 --name spread",
            ]
        ]
        self.assertIn("spread[moves][row + 2][column + 2]", headers[-1])
        statements = r"""printf("%g %llu %d %g %g %d", knightwalk_survival,
            (unsigned long long)knightwalk_paths[63 - KNIGHTWALK_PATHS_FIRST_MOVE], wide[0][WIDE_COLUMNS - 1],
            (double)knightwalk_duration[1][1], spread[1][0][1], SPREAD_ROWS);"""
        self.assert_program_prints(headers, statements, f"0.0625 {2**63} 1 inf 0.125 5")

    def test_entries_are_constants_from_cpp11_on(self):
        headers = [
            self.output("survival --board 3 --moves 0..2 --format c --name odds"),
            self.output("duration --board 3 --edge legal --goal 0,0 --format c --name mean"),
            self.output("stationary --edges - --start sun --format c --name share", input=b"sun rain\nrain sun\n"),
        ]
        facts = "odds[2][0][0] == 0.0625 && mean[1][1] > 1e308 && share[0] == 0.5 && share_names[1][0] == 'r'"
        for standard, use in [("c++98", ""), ("c++11", f'static_assert({facts}, "");')]:
            command = [*COMPILER, "-xc++", f"-std={standard}", "-pedantic-errors", "-fsyntax-only", "-"]
            subprocess.run(command, input="".join([*headers, use]), text=True, check=True)

    def test_the_names_of_the_included_headers_are_refused(self):
        def preprocessed(source, *flags):
            command = [*COMPILER, "-xc", "-std=c99", "-D_XOPEN_SOURCE=700", "-E", *flags, "-"]
            return subprocess.check_output(command, input=source, text=True)

        includes = "#include <math.h>\n#include <stdint.h>\n"
        names = set(re.findall(r"^#define ([A-Za-z]\w*)", preprocessed(includes, "-dM"), re.M))
        names -= set(preprocessed("", "-dM").split())
        names |= set(re.findall(r"\bextern [\w ]*?\b([a-z]\w*) ?[(;]", preprocessed(includes)))
        self.assertLess({"log", "logf", "y1", "M_PI", "UINT8_C"}, names)
        # To save time, the three rules that go by a name's ending are each tried only a few times.
        alike = {name for name in names if name.endswith(("_MIN", "_MAX")) or name[:-1] in names and name[-1] in "fl"}
        tried = sorted(names - alike | {"logf", "modf", "modff", "ceill", "INT8_MIN", "SIZE_MAX"})
        self.assert_rejects([(f"3 2 0 0 --format c --name {name}", "reserves") for name in tried])
        for name in ("logs", "exit", "M_table", "INTS", "f"):
            self.assertIn(f" {name} = 0.0625;", self.output(f"3 2 0 0 --format c --name {name}"))

    def test_a_name_of_stdlib_h_works_beside_infinity_and_nan(self):
        headers = [
            self.output("duration --board 1x2 --goal 0,1 --edge stay --start 0,0 --format c --name exit"),
            self.output("duration --board 1x2 --goal 0,0 --given goal --format c --name random --type float"),
        ]
        statements = 'printf("%d %d", exit > 1e308, random[0][1] != random[0][1]);'
        self.assert_program_prints(headers, statements, "1 1")

    def test_the_recorded_command_stays_a_comment_and_runs_again(self):
        folder = self.scratch_folder()
        name = "a*/*b ??/\n'c\\é"
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text("S..\n...\n...\n")
        header = self.output(["survival", "--map", name, "--moves", "1", "--format", "c"], cwd=folder)
        self.assert_program_prints([header], 'printf("%g", knightwalk_survival);', "0.25")
        recorded = header.split(" *     knightwalk ")[1].splitlines()[0]
        again = subprocess.check_output(["bash", "-c", f'"$KNIGHTWALK" {recorded}'], cwd=folder, text=True)
        self.assertEqual(again, header)

    def test_names_and_types_are_checked(self):
        table = "survival --moves 1 --format c"
        self.assert_rejects([
            (f"{table} --name 'x; int y'", "identifier"),
            (f"{table} --name 8x8", "identifier"),
            (f"{table} --name ''", "identifier"),
            (f"{table} --name class", "reserves"),
            (f"{table} --name uint8_t", "reserves"),
            (f"{table} --type uint16", "fixed16"),
            ("duration --format c --type fixed8", "only chances"),
        ])

    def test_a_count_too_large_for_its_type(self):
        doubling = "paths --board 3 --start 0,0 --format c"
        self.assertIn("= 128u;", self.output(f"{doubling} --moves 7 --type uint8"))
        self.assert_fails(3, f"{doubling} --moves 7 --type int8", "128", "int8_t")
        self.assert_fails(3, f"{doubling} --moves 64", "too large", "choose --type double")
        self.assert_fails(3, f"{doubling} --moves 200 --type float", "too large", "choose --type double")
        self.assert_fails(3, f"{doubling} --moves 2000 --type double", "too large", "choose another --format")


if __name__ == "__main__":
    unittest.main()
