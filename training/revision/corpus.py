"""Reads the pairs, the diaries and the chatter. WRITING.md gives the format."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
ASSETS = HERE.parent.parent / "assets" / "revision"
LATER_LINE = re.compile(r"([RCXSN]) (\w+) \| (.+)")
DIARY_LINE = re.compile(r"(?:\d+\. )?(.+?)(?: << ([\d ]+?))?(?: <\? ([\d ]+))?")
HELD_OUT_ONE_IN = 25


@dataclass(frozen=True)
class Pair:
    earlier: str
    later: str
    label: str
    kind: str
    source: str
    # These two are None where the data does not say.
    is_safety: bool | None = None
    is_news: bool | None = None

    @property
    def is_change(self) -> bool:
        return self.label in "RCX"

    @property
    def is_held_out(self) -> bool:
        return is_held_out(self.earlier)


def is_held_out(text: str) -> bool:
    """Goes by the text alone, so that adding data moves nothing from one side to the other."""
    return zlib.crc32(text.encode()) % HELD_OUT_ONE_IN == 0


def read_pairs(folder: Path = HERE / "pairs") -> list[Pair]:
    pairs = []
    for path in sorted(folder.glob("*.txt")):
        source = path.stem.rstrip("-0123456789")
        opening = ""
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith(("= ", "! ")):
                opening = line
            elif opening and (later := LATER_LINE.fullmatch(line)):
                label, kind, text = later.groups()
                is_safety = None if source == "plain" else opening[0] == "!"
                is_news = None if kind == "shortlisted" else label in "RC" or kind == "sibling"
                pairs.append(Pair(opening[2:], text, label, kind, source, is_safety, is_news))
            elif line:
                raise ValueError(f"{path}:{number} is neither a group's first line nor a later line. See WRITING.md.")
    return pairs


@dataclass(frozen=True)
class Entry:
    """A line of a diary. It names earlier lines by their position, from 0."""

    text: str
    ends: frozenset[int]
    may_end: frozenset[int]


def read_diaries() -> list[list[Entry]]:
    def positions(numbers: str | None) -> frozenset[int]:
        return frozenset(int(number) - 1 for number in (numbers or "").split())

    diaries = []
    for path in sorted((HERE / "diaries").glob("*.txt")):
        lines = [DIARY_LINE.fullmatch(line.strip()) for line in path.read_text(encoding="utf-8").splitlines()]
        diaries.append([Entry(line[1], positions(line[2]), positions(line[3])) for line in lines if line])
    return diaries


def read_chatter() -> list[str]:
    """Ordinary messages that tell of no change."""
    paths = sorted((HERE / "chatter").glob("*.txt"))
    return [line for path in paths for line in path.read_text(encoding="utf-8").splitlines() if line]
