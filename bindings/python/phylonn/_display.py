"""Lays out tables for a person to read, as plain text and as HTML."""

import base64
import html
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

WIDTH = 100  # the most columns of plain text
INDENT = "  "
# No style names a colour of text or of background, so that the notebook's theme decides both.
CELL_STYLE = "padding: 0.15em 0.7em; vertical-align: top"
TEXT_STYLE = "margin: 0.3em 0; max-width: 60em; overflow-wrap: anywhere"
REMARK_STYLE = f"{TEXT_STYLE}; font-size: 90%; opacity: 0.8"
HEADING_STYLE = f"{TEXT_STYLE}; margin-top: 1em; font-weight: bold"
REJECTED_STYLE = "font-style: italic; opacity: 0.7"


@dataclass
class Column:
    """A column's name, and its cells as they are shown."""

    name: str
    cells: list[str]
    is_numeric: bool = False


@dataclass
class Block:
    """A table, with the sentences that stand above and below it."""

    columns: list[Column]
    heading: str = ""
    verdicts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rejected_rows: set[int] = field(default_factory=set)  # those that should not be reported


def is_missing(value: object) -> bool:
    """Return whether a cell is None or NaN."""
    return value is None or value != value


def shown(value: object) -> str:
    """Return a cell as text that is safe to print, because it has no control characters."""
    if is_missing(value):
        return "NA"
    if isinstance(value, float):
        return f"{value:.4g}" if value % 1 else str(value).removesuffix(".0")
    return str(value) if str(value).isprintable() else repr(str(value))


def aligned(columns: Sequence[Column]) -> list[str]:
    """Return the lines of a table, in which each column is as wide as its longest cell."""
    padded = []
    for column in columns:
        cells = [column.name, *column.cells]
        padded.append([cell.ljust(max(map(len, cells))) for cell in cells])
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]


def wrapped(text: str, indent: str = "") -> list[str]:
    """Return the lines of a paragraph."""
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + (2 * INDENT if text.startswith(("[", "note:")) else ""),
        break_on_hyphens=False,
    )


def table_lines(columns: Sequence[Column]) -> list[str]:
    """Return the lines of a table. The columns that do not fit in WIDTH go on below, as in R."""
    room = WIDTH - len(INDENT)
    lines: list[str] = []
    while columns:
        count = len(columns)
        while count > 1 and max(map(len, aligned(columns[:count]))) > room:
            count -= 1
        for line in aligned(columns[:count]):
            lines.append(INDENT + (line if len(line) <= room else line[: room - 3] + "..."))
        columns = columns[count:]
    return lines


def as_text(blocks: Iterable[Block], remarks: Iterable[str]) -> str:
    """Return the blocks, and the remarks below them, as plain text."""
    paragraphs = []
    for block in blocks:
        lines = wrapped(block.heading)
        lines += [line for verdict in block.verdicts for line in wrapped(verdict, INDENT)]
        lines += table_lines(block.columns)
        lines += [line for note in block.notes for line in wrapped(note, INDENT)]
        paragraphs.append(lines)
    paragraphs.append([line for remark in remarks for line in wrapped(remark)])
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def paragraph(text: str, style: str) -> str:
    """Return text as a paragraph of HTML."""
    return f'<p style="{style}">{html.escape(text)}</p>'


def html_row(tag: str, columns: Sequence[Column], cells: Iterable[str], style: str) -> str:
    """Return one row of an HTML table, with its numbers aligned on the right."""
    sides = ("right" if column.is_numeric else "left" for column in columns)
    parts = (
        f'<{tag} style="{CELL_STYLE}; text-align: {side}">{html.escape(cell)}</{tag}>'
        for side, cell in zip(sides, cells, strict=True)
    )
    return f'<tr style="{style}">{"".join(parts)}</tr>'


def html_table(block: Block) -> str:
    """Return a block's table, which scrolls sideways if it is too wide for the page."""
    columns = block.columns
    names = (column.name for column in columns)
    header = html_row("th", columns, names, "border-bottom: 1px solid")
    rows = (
        html_row("td", columns, cells, REJECTED_STYLE if row in block.rejected_rows else "")
        for row, cells in enumerate(zip(*(column.cells for column in columns), strict=True))
    )
    return (
        '<div style="overflow-x: auto"><table style="border-collapse: collapse; margin: 0.4em 0; '
        f'table-layout: auto; white-space: nowrap"><thead>{header}</thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )


def html_figure(svg: str, caption: str) -> str:
    """Return a figure as an image. Notebooks remove SVG that stands in the HTML itself."""
    data = base64.b64encode(svg.encode("utf-8", "replace")).decode("ascii")
    return (
        f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(shown(caption))}" '
        f'style="display: block; max-width: 100%; margin-top: 0.8em">'
        + paragraph(shown(caption), REMARK_STYLE)
    )


def as_html(blocks: Iterable[Block], remarks: Iterable[str], figures: Iterable[str] = ()) -> str:
    """Return the blocks, the remarks and the figures, which are from `html_figure`, as HTML."""
    parts = []
    for block in blocks:
        if block.heading:
            parts.append(paragraph(block.heading, HEADING_STYLE))
        parts += [paragraph(verdict, TEXT_STYLE) for verdict in block.verdicts]
        parts += [html_table(block)] if block.columns else []
        parts += [paragraph(note, REMARK_STYLE) for note in block.notes]
    parts += [paragraph(remark, REMARK_STYLE) for remark in remarks]
    # These classes stop a notebook from reading dollar signs in a name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join([*parts, *figures])}</div>'
