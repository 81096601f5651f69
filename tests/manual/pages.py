"""The pages of the manual, and their blocks of code."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(.*?)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks_of(page):
    """Give (kind, code) for each; the kind is what follows the opening fence."""
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def spans_of(page):
    return re.findall(r"`([^`]+)`", prose_of(page))
