"""Holds the manual to what it shows.

check.py program EXECUTABLE        a C++ sample prints the text below it
check.py console PAGE KNIGHTWALK   each command of a page prints the lines below it
check.py coverage PAGE...          no block is of a kind, or has a command, that nothing runs
check.py links PAGE...             each link leads to a file, and to a heading in it
"""

import difflib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pages import INSTALL_PAGE, TOP, all_pages, read_blocks, read_samples, read_session

# What CI executes. The sh, meson, cmake and c blocks of the install page are run by tests/packaging.
SCRIPTS = [".ci/run", "tests/run", "examples/setup.sh"]


def differences(place, command, expected, **how) -> Iterator[str]:
    result = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8", **how)
    if result.returncode != 0:
        yield f"{place}: exit status {result.returncode}"
    if result.stdout != expected:
        shown, printed = expected.splitlines(keepends=True), result.stdout.splitlines(keepends=True)
        yield f"{place}:\n" + "".join(difflib.unified_diff(shown, printed, "shown", "printed"))


def program(executable: Path) -> Iterator[str]:
    yield from differences(executable.name, [executable], read_samples(*all_pages())[executable.stem].output)


def console(page: Path, knightwalk: Path) -> Iterator[str]:
    """A page's commands share a scratch folder, from which the checkout's folders can be reached."""
    environment = {**os.environ, "PATH": f"{knightwalk.parent}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("docs", "examples", "include", "tests"):
            Path(scratch, folder).symlink_to(TOP / folder)
        for block in read_blocks(page):
            if block.language == "console":
                for command, expected in read_session(block):
                    place = f"{block.place}: {command.strip()}"
                    yield from differences(place, ["bash", "-c", command], expected, cwd=scratch, env=environment)


def is_run_by_ci(command: str) -> bool:
    """Whether a line of CI's scripts is this command. Only an option that shows more of a log may be added."""
    scripts = "".join((TOP / script).read_text(encoding="utf-8") for script in SCRIPTS)
    if ci := re.fullmatch(r"\.ci/run((?: \w+)*)", command):
        return all(f"stage_{stage}()" in scripts for stage in ci[1].split())
    line = rf'^ *(\w+=\S+ )*{re.escape(command)}( --print-errorlogs)?( "\$@")?( [|>].*)?$'
    return re.search(line, scripts, re.MULTILINE) is not None


def coverage(*pages: Path) -> Iterator[str]:
    for block in (block for page in pages for block in read_blocks(page)):
        if block.page == INSTALL_PAGE and block.language in ("sh", "meson", "cmake", "c"):
            continue
        if block.language == "sh":
            commands = (re.sub(r"(^|\s)#.*", "", line).strip() for line in block.text.splitlines())
            for command in filter(None, commands):
                if not is_run_by_ci(command):
                    yield f"{block.place}: nothing runs `{command}`"
        elif block.language not in ("cpp", "console", "text"):
            yield f"{block.place}: nothing checks a block of the kind `{block.language}`"


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(*pages: Path) -> Iterator[str]:
    for page in pages:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for link in re.findall(r"\]\((?!https?:)([^)]*)\)", prose):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                yield f"{page.name}: the link `{link}` leads nowhere"


if __name__ == "__main__":
    check = {"program": program, "console": console, "coverage": coverage, "links": links}[sys.argv[1]]
    faults = list(check(*(Path(argument).resolve() for argument in sys.argv[2:])))
    sys.exit("\n".join(faults) or None)
