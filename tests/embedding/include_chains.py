"""Groups the library's headers so that a few runs of the compiler show that each includes what it needs.

In a chain, every header includes the one before it, directly or not. So when a chain is compiled in order, a header
sees nothing that it would not see alone, and the whole chain costs as much as its last header.
"""

import re
from functools import cache
from pathlib import Path


def include_chains(include: Path) -> list[list[Path]]:
    """Every header, in the fewest chains. Those in the top folder are the users', so each of them ends one."""

    @cache
    def reached_from(header):
        names = re.findall(r"^#include <(knightwalk/.+)>", header.read_text(encoding="utf-8"), re.MULTILINE)
        return {found for name in names for found in (include / name, *reached_from(include / name))}

    dearest_first = sorted(include.rglob("knightwalk/**/*.hpp"), key=lambda header: (-len(reached_from(header)), header))
    previous = {}

    def find_next(header, tried):
        """One augmenting path of a bipartite matching, as in the proof of Dilworth's theorem."""
        for later in dearest_first:
            if header in reached_from(later) and later not in tried:
                tried.add(later)
                if later not in previous or find_next(previous[later], tried):
                    previous[later] = header
                    return True
        return False

    def chain_to(header):
        return [*chain_to(previous[header]), header] if header in previous else [header]

    ends = [header for header in dearest_first if header.parent.parent == include or not find_next(header, set())]
    return [chain_to(header) for header in ends]
