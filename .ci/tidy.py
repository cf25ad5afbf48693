"""Runs clang-tidy on the source files of the examples and tests: tidy.py BUILD_DIR.

Files that the build compiles get its flags, and those that it joins into one unit are linted as one.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
PLAIN_FLAGS = ["-std=c++20", *WARNINGS, *(f"-I{TOP / folder}" for folder in ("include", "tests", "examples/cli"))]

# The library's headers are linted with these, which between them include every header and use every engine.
LIBRARY_USERS = {TOP / "tests/embedding/answers.cpp", TOP / "examples/exact_answers.cpp"}

# Building these tables would take most of the time. The pinned release may not be edited to please a linter.
LEFT_OUT = {TOP / "examples/lookup.cpp", TOP / "tests/compile_time/large_test.cpp", *TOP.glob("tests/release/*.cpp")}


def sources_of(unit: Path) -> set[Path]:
    """The unit itself, and the source files that it includes."""
    names = re.findall(r'^#include ?["<](.+\.cpp)[">]', unit.read_text(encoding="utf-8"), re.MULTILINE)
    return {unit, *((unit.parent / name).resolve() for name in names)}


def lint(unit: Path, flags: list[str]) -> bool:
    headers = ["--header-filter=/include/knightwalk/"] if unit in LIBRARY_USERS else []
    command = ["clang-tidy-19", "--quiet", f"--config-file={TOP / '.clang-tidy'}", *headers, str(unit), *flags]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        print(f"{unit}:\n{result.stdout}", flush=True)
    return result.returncode == 0


def main(build: Path) -> int:
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    units = {Path(command["directory"], command["file"]).resolve() for command in commands}
    unlinted = {source for folder in ("examples", "tests") for source in (TOP / folder).rglob("*.cpp")} - LEFT_OUT
    jobs: dict[Path, list[str]] = {}
    for unit in sorted(units):
        if sources := sources_of(unit) & unlinted:
            jobs[unit] = [f"-p={build}"]
            unlinted -= sources
    jobs |= {source: ["--", *PLAIN_FLAGS] for source in sorted(unlinted)}

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lint, jobs, jobs.values()))) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
