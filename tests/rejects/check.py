"""Compiles the cases in cases.cpp: all the twins together, then each mistake alone.

Usage: check.py COMPILER_COMMAND INCLUDE_DIRECTORY
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

FIRST_LINES = 3
MARK = "// Says: "


def diagnose(command, source):
    """Returns the compiler's messages, or None if the source compiles."""
    result = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    return result.stderr if result.returncode != 0 else None


def first_error(diagnostic):
    """The first error and its first notes. Quoted source and the trail of instantiations are left out."""
    lines = re.findall(r"^\S+:\d+:\d+: (?:error|note): (?!in instantiation).*", diagnostic, re.MULTILINE)
    return "\n".join(lines[:FIRST_LINES])


def main(compiler, include_directory):
    command = [*shlex.split(compiler), "-std=c++20", "-fsyntax-only", "-I", include_directory, "-x", "c++", "-"]
    source = Path(__file__).with_name("cases.cpp").read_text(encoding="utf-8")
    preamble, *cases = source.split("\n" + MARK)
    failures = [] if cases else ["cases.cpp has no cases"]

    if diagnostic := diagnose(command, source):
        failures.append(f"the twins must compile:\n{diagnostic}")
    for case in cases:
        says, code = case.split("\n", 1)
        diagnostic = diagnose(command, "#define SLIP(right, wrong) wrong\n" + preamble + code)
        if diagnostic is None:
            failures.append(f"this must not compile:\n{code}")
        elif says not in first_error(diagnostic):
            failures.append(f"the first lines must say '{says}':\n{code}\n{first_error(diagnostic)}")

    print("\n\n".join(failures) or f"{len(cases)} mistakes were refused by name")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
