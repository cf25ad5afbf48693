"""Includes run one way, as the data does, and only five folders know of squares.

Usage: layering.py INCLUDE_DIRECTORY
"""

import re
import sys
from pathlib import Path

BASE = {"support", "arithmetic"}
MAY_INCLUDE = {
    "support": set(),
    "arithmetic": {"support"},
    "number": BASE,
    "engine": BASE,
    "chain": BASE | {"engine"},
    "answer": BASE | {"number", "engine", "chain"},
    "board": BASE | {"chain"},
    "question": BASE | {"number", "chain", "answer", "board"},
    "decision": BASE | {"number", "engine", "chain", "answer", "question"},
    "text": BASE | {"number", "board", "question"},
    "table": BASE | {"number", "engine", "chain", "answer", "board", "question", "decision"},
    "export": BASE | {"number", "chain", "board", "decision", "table", "version.hpp"},
}
KNOWS_SQUARES = {"board", "question", "table", "text", "export"}
BOARD_TYPES = r"\b(walk|board|piece|terrain|region|square_map|every_square)\b|\bsquare[&> ]+\w+[,;)]"

root = Path(sys.argv[1], "knightwalk")
headers = [header for header in root.rglob("*.hpp") if header.parent != root]
folders = {header.relative_to(root).parts[0] for header in headers}
faults = [f"the folder {folder} is missing or unknown" for folder in sorted(folders ^ set(MAY_INCLUDE))]
for header in headers:
    name = header.relative_to(root)
    own, text = name.parts[0], header.read_text(encoding="utf-8")
    for other in re.findall(r"#include <knightwalk/([^/>]+)", text):
        if other != own and other not in MAY_INCLUDE.get(own, ()):
            faults.append(f"{name} must not include from {other}")
    code = re.sub(r'//.*|"[^"\n]*"', "", text)
    if own in ("engine", "chain", "answer") and (found := re.search(BOARD_TYPES, code)):
        faults.append(f"{name} must not know of `{found[0]}`: only {', '.join(sorted(KNOWS_SQUARES))} do")
    if own in ("engine", "answer") and "explorable" in code:
        faults.append(f"{name} must not be a template over the model")
    if own == "decision" and not name.name.startswith(("best_", "backward_", "questions")) and "double" in code:
        faults.append(f"{name} must not use hardware floats, since they would tip near ties between actions")
for engine in ("step", "jump", "solve"):
    if not (root / "engine" / engine / "costs.hpp").is_file():
        faults.append(f"engine/{engine} must keep its estimates in costs.hpp")
sys.exit("\n".join(faults) or 0)
