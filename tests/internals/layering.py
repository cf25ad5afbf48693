"""Includes run one way, as the data does. Usage: layering.py INCLUDE_DIRECTORY"""

import re
import sys
from pathlib import Path

MAY_INCLUDE = {
    "support": set(),
    "arithmetic": {"support"},
    "board": {"support", "arithmetic"},
    "engine": {"support", "arithmetic"},
    "number": {"support", "arithmetic"},
    "chain": {"support", "arithmetic", "board", "engine"},
    "question": {"support", "arithmetic", "board", "engine", "number", "chain"},
    "table": {"support", "arithmetic", "board", "engine", "number", "chain", "question"},
}

root = Path(sys.argv[1], "knightwalk")
headers = [header for header in root.rglob("*.hpp") if header.parent != root]
faults = [] if headers else ["no headers found"]
for header in headers:
    own = header.relative_to(root).parts[0]
    for other in re.findall(r"#include <knightwalk/([^/>]+)", header.read_text(encoding="utf-8")):
        if other != own and other not in MAY_INCLUDE[own]:
            faults.append(f"{header.relative_to(root)} must not include from {other}")
sys.exit("\n".join(faults) or 0)
