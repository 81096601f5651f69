"""The pages of the manual, and their blocks of code. docs/writing.md has the rules."""

import math
import re
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(.*?)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NUMBER = re.compile(r"\d+\.\d+")


def blocks_of(page):
    """Give (kind, code) for each; the kind is what follows the opening fence."""
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def examples_of(page, language):
    """Give (code, the output that the page shows for it) for each block in that language."""
    return [
        (code, shown if next_kind == "text" else "")
        for (kind, code), (next_kind, shown) in pairwise([*blocks_of(page), ("", "")])
        if kind == language
    ]


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def spans_of(page):
    return re.findall(r"`([^`]+)`", prose_of(page))


def is_alike(shown, printed):
    """Numbers may differ a little, as they do between processors."""
    pairs = zip(NUMBER.findall(shown), NUMBER.findall(printed), strict=False)
    return NUMBER.sub("0", shown).split() == NUMBER.sub("0", printed).split() and all(
        math.isclose(float(a), float(b), rel_tol=0.05, abs_tol=0.005) for a, b in pairs
    )


def assert_shows(case, shown, printed):
    """Fail unless the lines that a page shows were printed, in that order."""
    lines = iter(printed.splitlines())
    for wanted in shown.splitlines():
        found = wanted.strip() == "..." or any(is_alike(wanted, line) for line in lines)
        case.assertTrue(found, f"\n{wanted}\nis not in\n{printed}")
