"""Joins the library into one header: single_header.py INCLUDE_DIR OUTPUT DEPFILE."""

import re
import sys
from pathlib import Path

OWN_INCLUDE = re.compile(r"#\s*include <(knightwalk/[^>]+)>")

LAYOUT = """\
// knightwalk in one header, generated from include/knightwalk.
// The parts that need threads or Boost.Multiprecision are left out where the system lacks them.
#ifndef KNIGHTWALK_SINGLE_HEADER
#define KNIGHTWALK_SINGLE_HEADER
{core}
#include <version>
#if !defined(__GLIBCXX__) || defined(_GLIBCXX_HAS_GTHREADS)
{threads}
#if __has_include(<boost/multiprecision/cpp_int.hpp>)
{boost}
#endif // Boost
#endif // threads
#endif // KNIGHTWALK_SINGLE_HEADER
"""


def expand(name: str, include_dir: Path, seen: list[Path]) -> str:
    """The header's text with the library's headers in place of their includes, each only the first time."""
    path = include_dir / name
    if path in seen:
        return ""
    seen.append(path)
    parts = []
    for line in path.read_text(encoding="utf-8").splitlines(keepends=True):
        if included := OWN_INCLUDE.match(line):
            parts.append(expand(included[1], include_dir, seen))
        elif line.strip() != "#pragma once":
            parts.append(line)
    return "".join(parts)


def make_escaped(path: Path) -> str:
    return re.sub(r"([ #])", r"\\\1", str(path)).replace("$", "$$")


def main(include_dir: Path, output: Path, depfile: Path) -> None:
    seen: list[Path] = []
    core = expand("knightwalk/core.hpp", include_dir, seen)
    threads = expand("knightwalk/threads.hpp", include_dir, seen)
    boost = expand("knightwalk/knightwalk.hpp", include_dir, seen)
    output.write_text(LAYOUT.format(core=core, threads=threads, boost=boost), encoding="utf-8")
    depfile.write_text(f"{make_escaped(output)}: {' '.join(map(make_escaped, seen))}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
