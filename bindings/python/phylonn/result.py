"""What the results of `estimate`, `compare` and the other analyses have in common."""

import itertools
import os
from collections.abc import Sequence
from typing import Any, ClassVar, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from ._display import Block, Column, as_html, as_text, html_figure, is_missing, shown
from ._options import PlotOptions
from .errors import PhylonnError
from .plotting import Figure, plot
from .table import Table, omission, remarks_in

ROWS_SHOWN = 60
TREE_KEYS = ("file", "tree", "name")
# A subclade has the keys of its whole tree, and differs from it in these columns.
TREE_FACTS = ("species", "crown_age", "unit")
OBJECTIONS = ("inadequate", "confounded")
REFUSALS = ("failed", "out_of_range")
# The decimals of the columns whose numbers are compared by their differences.
DECIMALS = dict.fromkeys(("probability", "differ", "dependent"), 3) | dict.fromkeys(
    ("power", "support", "aic", "loglik", "loglik_bd", "loglik_ddd", "log_marginal"), 2
)
# The columns of counts, which hold floats if one of their values is missing.
COUNTS = ("tips",)

Row = dict[str, Any]


class Result(Table):
    """A table about trees, which is shown tree by tree and can be drawn.

    `print` shows the main columns of the first 60 rows, with each tree's verdict and notes. A
    notebook shows the same, with the figure of `plot` below it.
    """

    _columns: ClassVar[tuple[str, ...]] = ()  # those that are shown before `status`
    _legend: ClassVar[str] = ""
    # The attributes that hold further tables, each with the columns that tie its rows to ours,
    # besides those that name the tree.
    _attached: ClassVar[dict[str, tuple[str, ...]]] = {}

    def plot(self, **options: Unpack[PlotOptions]) -> Figure:
        """Draw these rows, as `phylonn.plot` does. See `PlotOptions`."""
        return plot(self, **options)

    def _view(self) -> tuple[Sequence[str], str]:
        """Return the columns that are shown before `status`, and sentences that explain them."""
        return self._columns, self._legend

    def _take(self, rows: NDArray[np.bool_]) -> Self:
        """Return the rows that are marked True, with their verdicts, samples and replicates."""
        taken = super()._take(rows)
        if "verdict" in self:
            taken["verdict"] = moved_verdicts(self["verdict"], rows)
        for attribute, columns in self._attached.items():
            if attached := getattr(self, attribute):
                names = [name for name in (*TREE_KEYS, *columns) if name in self]
                kept = set(keys_of(taken, names))
                belongs = np.array([key in kept for key in keys_of(attached, names)], dtype=bool)
                setattr(taken, attribute, attached._take(belongs))
        return taken

    def _layout(self) -> tuple[list[Block], list[str]]:
        """Return a block for each of the first trees, and the remarks that follow them."""
        # One row more shows whether the last tree is whole.
        first = Table({name: np.asarray(self[name][: ROWS_SHOWN + 1]) for name in self}).records()
        trees = rows_by_tree(first)
        if self.rows > ROWS_SHOWN:
            trees = trees[:-1] or [trees[0][:ROWS_SHOWN]]
        columns, legend = self._view()
        remarks = [legend] if trees else ["The table has no rows."]
        if trees and ("parameter" in self or "lambda" in self):
            remarks.append(unit_remark([rows[0] for rows in trees]))
        remarks += omission(sum(map(len, trees)), self.rows, "rows")
        remarks.append("Use where() to select rows, and to_pandas() to see every row and column.")
        return [block_of(rows, columns) for rows in trees], remarks

    def __repr__(self) -> str:
        return as_text(*self._layout())

    def _repr_html_(self) -> str:
        blocks, remarks = self._layout()
        try:
            figures = [self.plot()] if self.rows else []
        except PhylonnError as error:  # The user may have changed the columns.
            figures, remarks = [], [*remarks, f"There is no figure: {shown(str(error))}."]
        return as_html(blocks, remarks, [html_figure(each.svg, each.caption) for each in figures])


def keys_of(table: Table, names: Sequence[str]) -> list[tuple[object, ...]]:
    """Return each row's values in these columns. NaN becomes 0, so that equal keys match."""
    return list(zip(*(np.nan_to_num(table[name]).tolist() for name in names), strict=True))


def moved_verdicts(verdicts: NDArray[Any], rows: NDArray[np.bool_]) -> NDArray[Any]:
    """Return the verdicts of the marked rows, with each tree's on the first of its marked rows."""
    places = np.where(verdicts.astype(bool), np.arange(len(verdicts)), 0)
    first_of_tree = np.maximum.accumulate(places)[rows]
    is_first = np.diff(first_of_tree, prepend=-1) != 0
    moved: NDArray[Any] = verdicts[rows]
    moved[is_first] = verdicts[first_of_tree[is_first]]
    return moved


def size_column(row: Row) -> str:
    """Return the name of the column that holds the number of tips in the whole tree."""
    return "tree_tips" if "tree_tips" in row else "tips"


def tree_of(row: Row) -> list[str]:
    """Return the cells that tell a row's tree from the others."""
    return [str(row.get(name)) for name in (*TREE_KEYS, size_column(row), *TREE_FACTS)]


def rows_by_tree(rows: Sequence[Row]) -> list[list[Row]]:
    """Split the rows wherever another tree starts."""
    trees: list[list[Row]] = []
    for _, run in itertools.groupby(rows, tree_of):
        for place, row in enumerate(run):
            if place == 0 or row.get("verdict"):
                trees.append([])
            trees[-1].append(row)
    return trees


def unit_remark(rows: Sequence[Row]) -> str:
    """Return the sentence that gives the unit of the rates in these rows."""
    units = {cell_text(row, "unit") for row in rows}
    if len(units) > 1:
        return "These trees do not all name the same unit of time, so do not compare their rates."
    return f"Rates are per lineage per {units.pop() or 'unit of branch length'}."


def number_text(value: float, name: str) -> str:
    """Return a number with three significant digits, or with the decimals of its column."""
    if name in DECIMALS:
        return f"{value:.{DECIMALS[name]}f}"
    if value == 0 or name in COUNTS or 99.95 <= abs(value) < 1e7:
        return f"{value:.0f}"
    return f"{value:#.3g}"


def cell_text(row: Row, name: str) -> str:
    """Return a cell as it is shown. An unbounded estimate has no number but its lower bound."""
    value = row.get(name)
    if row.get("status") == "unbounded":
        if name == "estimate":
            return "not detected"
        if name in ("upper", "bias", "sd") or (name == "lower" and "bias" in row):
            return ""
    if is_missing(value) or (name == "parameter" and row.get("status") in REFUSALS):
        return ""
    return number_text(value, name) if isinstance(value, float) else shown(value)


def heading_of(row: Row) -> str:
    """Return the line that names a row's tree, and gives its size and its age."""
    known = {name: value for name, value in row.items() if not is_missing(value)}
    size = size_column(row)
    parts = [shown(os.path.basename(str(known["file"])))] if "file" in known else []
    if "tree" in known:
        parts.append(f"tree {shown(known['tree'])}")
    elif size in known:
        parts.append("pooled trees")
    title = ", ".join(parts) + (f" ({shown(known['name'])})" if "name" in known else "")
    nouns = {size: "tips", "species": "species"}
    facts = [f"{shown(known[name])} {noun}" for name, noun in nouns.items() if name in known]
    if "crown_age" in known:
        facts.append(f"crown age {cell_text(row, 'crown_age')} {cell_text(row, 'unit')}".strip())
    return f"{title}: {', '.join(facts)}" if facts else title


def block_of(rows: Sequence[Row], names: Sequence[str]) -> Block:
    """Lay out the rows of one tree. Each status but "ok" cites the note that gives its reason."""
    # A model that was refused has the same note in each of its rows, so one of them is enough.
    refused = {row.get("model"): row for row in reversed(rows) if row.get("status") in REFUSALS}
    rows = [
        row for row in rows if row.get("status") not in REFUSALS or refused[row.get("model")] is row
    ]
    reasons: dict[str, int] = {}
    statuses, others = [], []
    for row in rows:
        status, remarks = cell_text(row, "status"), remarks_in(row.get("note"))
        if status != "ok" and remarks:
            status += f" [{reasons.setdefault(remarks.pop(0), len(reasons) + 1)}]"
        statuses.append(status)
        others += remarks
    columns = [
        Column(
            name,
            [cell_text(row, name) for row in rows],
            isinstance(rows[0].get(name), int | float),
        )
        for name in names
    ]
    return Block(
        [column for column in [*columns, Column("status", statuses)] if any(column.cells)],
        heading_of(rows[0]),
        [shown(row["verdict"]) for row in rows if row.get("verdict")],
        [f"[{number}] {reason}" for reason, number in reasons.items()]
        + [f"note: {remark}" for remark in dict.fromkeys(others) if remark not in reasons],
        {place for place, row in enumerate(rows) if row.get("status") in OBJECTIONS},
    )
