#!/usr/bin/env python3
"""Print docs/c-reference.md, from the public headers. A function without a comment is an error."""

import re
import sys
import textwrap
from pathlib import Path

HEADERS = Path(__file__).resolve().parent.parent / "include" / "phylonn"
ORDER = [
    "base",
    "context",
    "tree",
    "reader",
    "table",
    "output",
    "estimate",
    "study",
    "loglik",
    "stats",
    "alignment",
    "infer",
    "splits",
    "dating",
    "evolve",
    "sequence_network",
    "options",
]
COMMENT = re.compile(r"^/\*\*(.*?)\*/\n", re.DOTALL | re.MULTILINE)
SCAFFOLDING = re.compile(
    r"^#ifdef __cplusplus.*?^#endif\n"
    r"|^(#ifndef|#include|#endif|#define PHYLONN_(API|\w*H\b)|PHYLONN_\w+_DECLARATIONS)[^\n]*\n",
    re.DOTALL | re.MULTILINE,
)


def prose(comment: str) -> str:
    """Give a comment as Markdown."""
    text = re.sub(r"^ \* ?", "", comment.strip(), flags=re.MULTILINE)
    text = re.sub(r"@param(\[out\])? (\w+) +", r"\n- `\2`: ", text).replace(
        "@return ", "\n- Returns "
    )
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    filled = (
        textwrap.fill(paragraph, 100, subsequent_indent="  " * paragraph.startswith("- "))
        for paragraph in paragraphs
    )
    return re.sub(r"(?m)^(- .*(\n  .*)*)\n\n(?=- )", r"\1\n", "\n\n".join(filled))


def wrapped(declaration: str) -> str:
    """Give a declaration in lines that break only after a comma."""
    joined = re.sub(r"(?<!,) ", "~", declaration)
    return textwrap.fill(joined, 100, subsequent_indent="    ").replace("~", " ")


def section(comment: str, code: str) -> str:
    """Give one comment, with the declarations that follow it up to a blank line."""
    functions = re.findall(r"^PHYLONN_API[^(]*?(phylonn_\w+)\(", code, re.MULTILINE)
    if functions and not comment:
        sys.exit(f"{functions[0]} has no comment")
    lines = code.strip().splitlines()
    if functions:
        declarations = " ".join(code.replace("PHYLONN_API", "").split()).split("; ")
        lines = [wrapped(each.rstrip(";") + ";") for each in declarations]
    heading = f"### {', '.join(functions)}" if functions else ""
    block = "\n".join(["```c", *lines, "```"])
    return "\n\n".join(filter(None, [heading, block, prose(comment)]))


def page(header: Path) -> list[str]:
    """Give the parts of one header."""
    _, summary, *rest = COMMENT.split(header.read_text(encoding="utf-8"), maxsplit=1)
    parts = [f"## {header.name}", prose(summary)]
    pieces = ["", *COMMENT.split(SCAFFOLDING.sub("", rest[0]))]
    for comment, text in zip(pieces[::2], pieces[1::2], strict=True):
        for index, code in enumerate(re.split(r"\n\n+(?=\S)", text)):
            if code.strip():
                parts.append(section("" if index else comment, code))
    return parts


def main() -> None:
    """Print the whole page."""
    names = ORDER + sorted({path.stem for path in HEADERS.glob("*.h")} - {"phylonn", *ORDER})
    parts = [part for name in names for part in page(HEADERS / f"{name}.h")]
    title = "# C reference\n\n`scripts/c_reference.py` makes this page from the headers."
    print(title, *parts, sep="\n\n")


if __name__ == "__main__":
    main()
