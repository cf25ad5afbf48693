"""What the library costs the compiler. Compilers may be named as arguments; the default is c++."""

import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
ROUNDS = 5

CORE = "#include <knightwalk/core.hpp>\n"
BOOST = "#include <boost/multiprecision/cpp_int.hpp>\n"

# The baseline keeps every layer, as the table does. It cannot be built at the default limits.
PLAIN_TABLE = """
#include <boost/multiprecision/cpp_int.hpp>
using count = boost::multiprecision::uint512_t;
struct table { count paths[101][25][25]; };
constexpr table make() {
    constexpr int leaps[8][2] = {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}};
    table t{};
    for (int k = 0; k <= 100; ++k)
        for (int row = 0; row < 25; ++row)
            for (int column = 0; column < 25; ++column) {
                count sum = k == 0 ? 1 : 0;
                for (const auto& leap : leaps)
                    if (int r = row + leap[0], c = column + leap[1]; k > 0 && r >= 0 && r < 25 && c >= 0 && c < 25)
                        sum += t.paths[k - 1][r][c];
                t.paths[k][row][column] = sum;
            }
    return t;
}
constexpr table odds = make();
static_assert(odds.paths[100][12][12] > 0);
"""


WHOLE_WALK = """
#include <knightwalk/core.hpp>
using namespace knightwalk;
static_assert(return_time<fraction<64>>({board(8), knight(), edge::legal}, {0, 0}) == 168);
static_assert(duration<fraction<64>>(knight_walk<8>(), {0, 0}) == fraction{101338, 51901});
"""

ONE_CALL = """
#include <knightwalk/{header}>
double chance(int side, int moves, int row, int column) {{
    return knightwalk::knightProbability(side, moves, row, column);
}}
"""


def level(rows: int, columns: int) -> str:
    """A king's walk under edge::legal, with a goal, a pit, and a wall on about one square in five."""
    draw = random.Random(1).random
    squares = [["#" if draw() < 0.2 else "." for _ in range(columns)] for _ in range(rows)]
    squares[rows - 3][columns - 2] = "*"
    squares[rows // 3][columns // 2] = "o"
    text = "\\n".join("".join(row) for row in squares)
    return f'constexpr walk level() {{ return {{board::from_map("{text}"), king(), edge::legal}}; }}'


# The name of each table that has no baseline, and what it needs declared.
TABLES = [
    ("`knight_table<8, 1000>`", ""),
    ("`knight_table<64, 200>`", ""),
    ("`knight_table<8, 1000, double>`", ""),
    ("`knight_table<64, 200, double>`", ""),
    ("`reach_table<level, 200, fixed<8>>`, 20 x 20", level(20, 20)),
    ("`reach_table<level, 50, fixed<8>>`, 80 x 25", level(25, 80)),
    (
        "`duration_table<level>`, knight, 16 x 16 with one wall",
        "constexpr walk level() { return {board(16).add_wall({1, 2}), knight()}; }",
    ),
]


def table(name: str, declarations: str = "") -> str:
    code = f"{declarations}\nstatic_assert({name.split('`')[1]}.size() > 0);"
    return f"#include <knightwalk/core.hpp>\nusing namespace knightwalk;\n{code}\n"


def build(compiler: list[str], source: str) -> tuple[float, float]:
    """The processor time in seconds, and the peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "unit.cpp")
        path.write_text(source)
        command = [*compiler, "-std=c++20", f"-I{INCLUDE}", "-c", str(path), "-o", str(path.with_suffix(".o"))]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status != 0:
        sys.exit(f"failed to build:\n{source}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def best_builds(compiler: list[str], *sources: str) -> list[tuple[float, float]]:
    """Each source's quickest build. They take turns, so that a slow spell of the machine does not fall on one."""
    rounds = [[build(compiler, source) for source in sources] for _ in range(ROUNDS)]
    return [min(builds) for builds in zip(*rounds)]


def measure(name: str) -> None:
    compiler = shlex.split(name)
    version = subprocess.run([*compiler, "--version"], capture_output=True, text=True, check=True).stdout
    raised = ["-fconstexpr-steps=2000000000" if "clang" in version else "-fconstexpr-ops-limit=100000000000"]
    print(f"\n{version.splitlines()[0]}\n\n| work | seconds | MB | baseline | seconds | MB | ratio |")
    print("| --- " * 7 + "|", flush=True)

    def compare(what: str, ours: tuple[float, float], baseline: str, theirs: tuple[float, float]) -> None:
        print(
            f"| {what} | {ours[0]:.2f} | {ours[1]:.0f} | {baseline} | {theirs[0]:.2f} | {theirs[1]:.0f} "
            f"| {theirs[0] / ours[0]:.2f} |",
            flush=True,
        )

    usual = "`knight_table<25, 100>`"
    core, boost, whole_walk, usual_table = best_builds(compiler, CORE, BOOST, WHOLE_WALK, table(usual))
    compare("including `core.hpp`", core, "including `cpp_int.hpp`", boost)
    headers = ("core.hpp", "compiled.hpp")
    bare, *calls = best_builds([*compiler, "-O2"], CORE, *(ONE_CALL.format(header=header) for header in headers))
    for header, call in zip(headers, calls):
        compare(f"one run-time `knightProbability` at `-O2`, with `{header}`", call, "the bare include", bare)
    compare("two `static_assert`s about the whole walk of 8 x 8", whole_walk, "the bare include", core)
    compare(usual, usual_table, "loop on `uint512_t`", build(compiler + raised, PLAIN_TABLE))
    for what, declarations in TABLES:
        seconds, megabytes = build(compiler, table(what, declarations))
        print(f"| {what} | {seconds:.1f} | {megabytes:.0f} | | | | |", flush=True)


if __name__ == "__main__":
    for each in sys.argv[1:] or ["c++"]:
        measure(each)
