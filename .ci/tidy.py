"""Runs clang-tidy on the source files of the examples and tests: tidy.py BUILD_DIR.

Files that the build compiles get its flags, and those that it joins into one unit are linted as one. The library is
linted with two of them. For the rest it is a precompiled system header, which clang-tidy 22 neither parses nor checks.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]
TIDY = ["clang-tidy-22", "--quiet", f"--config-file={TOP / '.clang-tidy'}"]
COMPILER = "clang++-22"

INCLUDE_FOLDERS = [TOP / "include", TOP / "tests", TOP / "examples/cli"]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
PLAIN_FLAGS = ["-std=c++20", *WARNINGS, *(f"-I{folder}" for folder in INCLUDE_FOLDERS)]

# A precompiled header and the files that use it must agree on these.
SHARED_FLAGS = ["-std=c++20", "-O0", "-fPIC", "-pthread", "-fno-fast-math", f"-isystem{TOP / 'include'}"]
WITHOUT_BOOST = TOP / "include/knightwalk/core.hpp"
WITH_BOOST = TOP / ".ci/with_boost.hpp"

# The library's headers are linted with these, which between them include every header and use every engine.
LIBRARY_USERS = {TOP / "tests/embedding/answers.cpp", TOP / "tests/embedding/second_file.cpp"}

# These have tables that take many seconds to build. A low limit makes the compiler give up on each, and its errors
# are ignored: the checks still see the rest of the file.
LARGE_TABLES = {TOP / "examples/lookup.cpp", *TOP.glob("tests/compile_time/*.cpp")}
GIVING_UP_EARLY = ["-fconstexpr-steps=10000", "-ferror-limit=0"]

# The pinned release may not be edited to please a linter.
LEFT_OUT = set(TOP.glob("tests/release/*.cpp"))


@cache
def files_of(unit: Path) -> set[Path]:
    """The unit itself, and the project's files that it includes, directly or not."""
    names = re.findall(r'^#include ?["<](.+)[">]', unit.read_text(encoding="utf-8"), re.MULTILINE)
    candidates = (folder / name for name in names for folder in [unit.parent, *INCLUDE_FOLDERS])
    return {unit}.union(*(files_of(file.resolve()) for file in candidates if file.is_file()))


def precompile(header: Path, build: Path) -> Path:
    product = build / f"{header.name}.pch"
    command = [COMPILER, *SHARED_FLAGS, "-fpch-instantiate-templates", f"--include={header}", "-xc++-header"]
    subprocess.run([*command, os.devnull, "-o", product], check=True)
    return product


def options_for(unit: Path, precompiled: dict[Path, Path]) -> list[str]:
    if unit in LIBRARY_USERS:
        return ["--header-filter=/include/knightwalk/"]
    uses_boost = any("#include <boost/" in file.read_text(encoding="utf-8") for file in files_of(unit))
    flags = [*SHARED_FLAGS, "-include-pch", str(precompiled[WITH_BOOST if uses_boost else WITHOUT_BOOST])]
    return [f"--extra-arg={flag}" for flag in flags + (GIVING_UP_EARLY if files_of(unit) & LARGE_TABLES else [])]


def lint(unit: Path, arguments: list[str]) -> bool:
    result = subprocess.run([*TIDY, unit, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    findings = re.findall(r"^.*-warnings-as-errors\]$", result.stdout, re.MULTILINE)
    if files_of(unit) & LARGE_TABLES and "constant expression" in result.stdout and result.returncode == 1:
        is_clean, report = not findings, "\n".join(findings)
    else:
        is_clean, report = result.returncode == 0, result.stdout
    if not is_clean:
        print(f"{unit}:\n{report}", flush=True)
    return is_clean


def main(build: Path) -> int:
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    units = {Path(command["directory"], command["file"]).resolve() for command in commands}
    units = {unit for unit in units if unit.exists()}  # The manual's samples are written only by a build.
    unlinted = {source for folder in ("examples", "tests") for source in (TOP / folder).rglob("*.cpp")} - LEFT_OUT
    flags: dict[Path, list[str]] = {}
    # The joined units take longest, so they start first.
    for unit in sorted(units, key=lambda unit: ("unity" not in unit.name, unit)):
        if sources := files_of(unit) & unlinted:
            flags[unit] = [f"-p={build}"]
            unlinted -= sources
    flags |= {source: ["--", *PLAIN_FLAGS] for source in sorted(unlinted)}

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        headers = [WITH_BOOST, WITHOUT_BOOST]
        precompiled = dict(zip(headers, pool.map(precompile, headers, [build] * len(headers))))
        arguments = [options_for(unit, precompiled) + flags[unit] for unit in flags]
        return 0 if all(list(pool.map(lint, flags, arguments))) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
