"""Prints OK or FAIL for each test in a Meson log: results.py STAGE LOG.

A skipped test fails, since CI has installed all that the tests need. So does a run without tests.
"""

import json
import sys
from pathlib import Path


def main(stage: str, log: Path) -> None:
    tests = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()] if log.exists() else []
    if not tests:
        print(f"FAIL {stage}: no test ran")
    for test in tests:
        print("OK" if test["result"] == "OK" else "FAIL", f"{stage}: {test['name']}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
