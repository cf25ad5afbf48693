"""Hands the manual's C++ samples to Meson.

extract.py list PAGE...    prints `NAME KIND` for each sample
extract.py write NAME.cpp  writes one, unless the file has it already
"""

import sys
from pathlib import Path

from pages import all_pages, read_samples


def kind_of(source: str) -> str:
    if "TEST_CASE" in source:
        return "catch2"
    return "program" if "int main(" in source else "declarations"


if __name__ == "__main__":
    if sys.argv[1] == "list":
        for name, sample in read_samples(*map(Path, sys.argv[2:])).items():
            print(name, kind_of(sample.source))
    else:
        file = Path(sys.argv[2])
        source = read_samples(*all_pages())[file.stem].source.encode()
        if not file.exists() or file.read_bytes() != source:
            file.write_bytes(source)
