"""The largest requests that build at a compiler's default limits. Name the compilers as arguments."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"

PREAMBLE = """
#include <knightwalk/core.hpp>
namespace kw = knightwalk;
template <auto Piece, int N> constexpr kw::walk map() {
    return {kw::board(N).add_wall({1, 2}).add_pit({N - 1, 3}), Piece(), kw::edge::legal};
}
template <auto Piece, int N> constexpr kw::walk bare() { return {kw::board(N), Piece()}; }
"""

# What is asked with X for the size, a size that builds, and one that does not.
CASES = [
    ("kw::knight_probability(8, X, 0, 0)", 1300, 2100),
    ("kw::knight_probability(25, X, 0, 0)", 250, 350),
    ("kw::knight_probability(X, 100, 0, 0)", 40, 52),
    ("kw::knight_fraction<25, X, 0, 0>", 160, 210),
    ("kw::survival(map<kw::knight, 16>(), X, {0, 0})", 48, 80),
    ("kw::knight_table<X, 4>.size()", 76, 108),
    ("kw::survival_table<map<kw::knight, X>, 4>.size()", 40, 48),
    ("kw::survival_table<bare<kw::queen, X>, 4>.size()", 30, 42),
    ("kw::survival_table<map<kw::rook, X>, 4>.size()", 18, 26),
    ("kw::survival_table<map<kw::queen, X>, 4>.size()", 15, 21),
    ("kw::duration(bare<kw::knight, X>(), {0, 0}).value()", 38, 50),
    ("kw::duration_table<map<kw::knight, X>>.size()", 16, 22),
    ("kw::duration_table<map<kw::wazir, X>>.size()", 16, 24),
    ("kw::visits_table<map<kw::knight, X>, kw::square{0, 0}>.size()", 16, 22),
]

# Tables with the most moves take minutes and gigabytes to build, so this only asks whether they are let in.
MOST_MOVES = """
#include <iostream>
namespace detail = kw::detail;
template <auto Make, class Entry> long most_moves() {
    constexpr auto& draft = detail::draft_for<detail::table_source<Make, detail::verb::survival, 1000>>;
    for (long moves = 1;; ++moves) {
        const detail::table_shape shape = draft.shape.up_to(moves);
        const auto plan = std::same_as<Entry, kw::exact> ? draft.costs.exact(shape)
                                                         : draft.costs.rounded(shape, detail::entry_format_of<Entry>);
        if (!draft.costs.allows(shape, plan))
            return moves - 1;
    }
}
template <auto Make> void row(const char* name) {
    std::cout << "| `" << name << "` | " << most_moves<Make, kw::exact>() << " | " << most_moves<Make, double>()
              << " | " << most_moves<Make, float>() << " | " << most_moves<Make, kw::fixed<8>>() << " |\\n";
}
int main() {
    std::cout << "\\n| walk | `exact` | `double` | `float` | `fixed<8>` |\\n|---|---|---|---|---|\\n";
    row<kw::knight_walk<8>>("knight_walk<8>");
    row<kw::knight_walk<64>>("knight_walk<64>");
    row<map<kw::king, 20>>("map<king, 20>");
    row<map<kw::king, 44>>("map<king, 44>");
}
"""

ENDINGS = {"library": "", "compiler": " (compiler's limit)", "": " or more"}


def attempt(compiler: str, case: str, size: int) -> str:
    """Nothing if it builds; else who stopped it."""
    source = f"{PREAMBLE}static_assert({case.replace('X', str(size))} >= 0);"
    command = [*shlex.split(compiler), "-std=c++20", "-fsyntax-only", f"-I{INCLUDE}", "-x", "c++", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return ""
    return "library" if "too_large_for_the_compiler" in result.stderr else "compiler"


def ceiling(compiler: str, case: str, builds: int, fails: int) -> tuple[int, int]:
    """To within 4%."""
    while fails - builds > max(1, builds // 25):
        middle = (builds + fails) // 2
        builds, fails = (builds, middle) if attempt(compiler, case, middle) else (middle, fails)
    return builds, fails


def print_most_moves(compiler: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "most_moves")
        command = [*shlex.split(compiler), "-std=c++20", f"-I{INCLUDE}", "-x", "c++", "-", "-o", str(program)]
        subprocess.run(command, input=PREAMBLE + MOST_MOVES, text=True, check=True)
        subprocess.run([program], check=True)


def main(compilers: list[str]) -> None:
    print("| X in | " + " | ".join(compilers) + " |\n" + "| --- " * (len(compilers) + 1) + "|")
    for case, least, most in CASES:
        # The library's own estimate should stop every compiler at the same size.
        builds, fails = ceiling(compilers[0], case, least, most)
        cells = []
        for compiler in compilers:
            if attempt(compiler, case, builds):
                cells.append(f"under {builds}")
            else:
                cells.append(f"{builds}{ENDINGS[attempt(compiler, case, fails)]}")
        print(f"| `{case.replace('kw::', '')}` | " + " | ".join(cells) + " |", flush=True)
    print_most_moves(compilers[0])


if __name__ == "__main__":
    main(sys.argv[1:] or ["c++"])
