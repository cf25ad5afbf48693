"""Reads the fenced blocks of the manual's pages."""

import re
from dataclasses import dataclass
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
INSTALL_PAGE = TOP / "docs" / "install.md"

FENCE = re.compile(r"(?P<indent> *)```(?P<language>\S*)")


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    heading: str
    language: str
    text: str

    @property
    def place(self) -> str:
        return f"{self.page.name}:{self.line}"


@dataclass(frozen=True)
class Sample:
    source: str
    output: str  # the next block, if that is a text block


def all_pages() -> list[Path]:
    return [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]


def read_blocks(page: Path) -> list[Block]:
    blocks, heading = [], ""
    lines = enumerate(page.read_text(encoding="utf-8").splitlines(), start=1)
    for number, line in lines:
        if fence := FENCE.match(line):
            text = ""
            for _, inner in lines:
                if inner.strip() == "```":
                    break
                text += inner.removeprefix(fence["indent"]) + "\n"
            else:
                raise ValueError(f"{page.name}:{number}: the block is never closed")
            blocks.append(Block(page, number, heading, fence["language"], text))
        elif line.startswith("#"):
            heading = line.lstrip("# ")
    return blocks


def read_samples(*pages: Path) -> dict[str, Sample]:
    """The cpp blocks, under names such as guide_2."""
    samples = {}
    for page in pages:
        blocks = read_blocks(page)
        programs = [(block, after) for block, after in zip(blocks, [*blocks[1:], None]) if block.language == "cpp"]
        for number, (block, after) in enumerate(programs, start=1):
            output = after.text if after and after.language == "text" else ""
            samples[f"{page.stem.lower()}_{number}"] = Sample(block.text, output)
    return samples


def read_session(block: Block) -> list[tuple[str, str]]:
    """Each `$ command` of a console block, with the output shown below it."""
    steps: list[tuple[str, str]] = []
    lines = iter(block.text.splitlines(keepends=True))
    for line in lines:
        if line.startswith("$ "):
            command = line[2:]
            while command.endswith(("\\\n", "|\n")):
                command += next(lines)
            if here_document := re.search(r"(?<!<)<<-? ?['\"]?(\w+)", command):
                while not command.endswith(f"\n{here_document[1]}\n"):
                    command += next(lines)
            steps.append((command, ""))
        elif steps:
            steps[-1] = (steps[-1][0], steps[-1][1] + line)
        else:
            raise ValueError(f"{block.place}: a console block starts with `$ `")
    return steps
