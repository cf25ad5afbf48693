"""Finds the names in the library that another header's macros would replace."""

import re
from pathlib import Path

# Comments, literals and the lines that name a header.
NOT_CODE = re.compile(r"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'|#\s*include.*""")


def macros_in(definitions: str) -> set[str]:
    """The macros of these #define lines. One that takes arguments ends in an opening bracket."""
    return set(re.findall(r"^#define ([A-Za-z]\w*\(?)", definitions, re.MULTILINE))


def replaced_in(code: str, macros: set[str]) -> set[str]:
    uses = re.findall(r"\b([A-Za-z]\w*)\s*(\(?)", NOT_CODE.sub(" ", code))
    return {form for name, bracket in uses for form in (name, name + bracket)} & macros


def replaced_under(folder: Path, macros: set[str]) -> list[str]:
    return [
        f"{header.relative_to(folder)}: {macro}"
        for header in sorted(folder.rglob("*.hpp"))
        for macro in sorted(replaced_in(header.read_text(encoding="utf-8"), macros))
    ]
