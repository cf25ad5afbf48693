"""Compiles as a user would, with warnings as errors, and reads the object files. The compiler is $CXX."""

import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
HOST = shlex.split(os.environ["CXX"])
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
BARE = ["-fno-exceptions", "-fno-rtti"]

SCRATCH = tempfile.TemporaryDirectory()


def output_of(*command) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def build(name, *arguments, compiler=HOST) -> Path:
    """Sources are named relative to this folder."""
    product = Path(SCRATCH.name, name)
    command = [*compiler, "-std=c++20", *STRICT, f"-I{TOP / 'include'}", *arguments, "-o", product]
    subprocess.run(command, cwd=HERE, check=True)
    return product


def header_flags(compiler) -> list[str]:
    """The flags that give another compiler this one's C and C++ libraries."""
    report = subprocess.run([*compiler, "-xc++", "-E", "-v", os.devnull], capture_output=True, text=True).stderr
    return [f"-idirafter{folder}" for folder in re.findall(r"^ (/\S+)$", report, re.MULTILINE)]


@dataclass(frozen=True)
class Section:
    name: str
    size: int
    writable: bool
    executable: bool
    content: bytes


def loaded_sections(file: Path) -> list[Section]:
    """The sections that take up memory when the program runs."""
    row = r"\] (\S+) +\S+ +[0-9a-f]+ ([0-9a-f]+) ([0-9a-f]+) [0-9a-f]+ +([A-Za-z]*A[A-Za-z]*) "
    data, sections = file.read_bytes(), []
    for name, offset, size, flags in re.findall(row, output_of("readelf", "--sections", "--wide", file)):
        start, length = int(offset, 16), int(size, 16)
        sections.append(Section(name, length, "W" in flags, "X" in flags, data[start : start + length]))
    return sections


def table_in(file: Path) -> Section:
    """A table has a section to itself, the largest that is not code."""
    return max((section for section in loaded_sections(file) if not section.executable), key=lambda s: s.size)


def size_of(file: Path) -> int:
    return sum(section.size for section in loaded_sections(file))


def needed_symbols(file: Path) -> str:
    return output_of("nm", "--undefined-only", "--demangle", file)
