"""The table in which results come back."""

from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ._call import Call, active, callback
from ._display import Block, Column, aligned, as_html, html_figure, shown
from ._library import Pointer, decode, ffi, lib

if TYPE_CHECKING:
    import pandas

MISSING_INTEGER = np.iinfo(np.int64).min
ROWS_SHOWN = 30
FIGURES_SHOWN = 12


class Table(dict[str, NDArray[Any]]):
    """A table of results, as a dict that holds a NumPy array for each column.

    A notebook shows it as a table, and `pandas.DataFrame(table)` makes a data frame of it. Missing
    text is None, and a missing number is NaN. A column of counts that has a NaN holds floats.
    """

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(next(iter(self.values()), ()))

    def records(self) -> list[dict[str, Any]]:
        """Return a list that has a dict for each row."""
        columns = (column.tolist() for column in self.values())
        return [dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True)]

    def where(self, **values: object) -> Self:
        """Return the rows that have these values, as in `where(model="ddd", parameter="K")`.

        In a result, each tree's verdict moves to the first of its rows that is kept. The samples
        and the replicates of the rows are kept with them.
        """
        matches = np.ones(self.rows, dtype=bool)
        for name, value in values.items():
            matches &= self[name] == value
        return self._take(matches)

    def to_pandas(self) -> "pandas.DataFrame":
        """Return the table as a data frame. This needs the package pandas."""
        import pandas

        return pandas.DataFrame(dict(self))

    def _take(self, rows: NDArray[np.bool_]) -> Self:
        """Return the rows that are marked True."""
        return type(self)({name: column[rows] for name, column in self.items()})

    def _drawn_rows(self) -> "Table":
        """Return the rows that a figure of this table is drawn from."""
        return self

    def _first_rows(self) -> Block:
        """Lay out the first rows. A column that is missing in all of them is left out."""
        first = {name: np.asarray(column[:ROWS_SHOWN]) for name, column in self.items()}
        columns = [
            Column(shown(name), list(map(shown, cells.tolist())), cells.dtype.kind in "iuf")
            for name, cells in first.items()
            if name not in ("note", "svg", "verdict")
        ]
        notes = (note for cell in first.get("note", ()) for note in remarks_in(cell))
        return Block(
            [column for column in columns if set(column.cells) != {"NA"}],
            verdicts=[shown(cell) for cell in first.get("verdict", ()) if cell],
            notes=[f"note: {note}" for note in dict.fromkeys(notes)],
        )

    def __repr__(self) -> str:
        block = self._first_rows()
        rest = [f"... {self.rows} rows in all"] if self.rows > ROWS_SHOWN else []
        return "\n".join([*block.verdicts, *aligned(block.columns), *rest, *block.notes])

    def _repr_html_(self) -> str:
        if "svg" in self and "caption" in self:
            return as_html([], omission(FIGURES_SHOWN, self.rows, "figures"), images_of(self))
        return as_html([self._first_rows()], omission(ROWS_SHOWN, self.rows, "rows"))

    @classmethod
    def _from_handle(cls, handle: Pointer) -> Self:
        columns = range(lib.phylonn_table_columns(handle))
        return cls({decode(lib.phylonn_table_name(handle, i)): read(handle, i) for i in columns})


class TableWithFigures(Table):
    """A table that a notebook shows with its figures.

    Attributes:
        figures: A row for each figure, with its `name`, its `caption` and its `svg`.
    """

    figures: Table = Table()

    def _repr_html_(self) -> str:
        return super()._repr_html_() + (self.figures._repr_html_() if self.figures.rows else "")


def remarks_in(note: object) -> list[str]:
    """Return the separate remarks in a cell of the column `note`."""
    return (
        [shown(remark) for remark in note.split(" | ") if remark] if isinstance(note, str) else []
    )


def omission(count: int, total: int, things: str) -> list[str]:
    """Return a sentence that says how many of the things are shown, unless all of them are."""
    return [f"The first {count:,} of {total:,} {things} are shown."] if total > count else []


def images_of(figures: Table) -> list[str]:
    """Return the first figures of a table of figures, as HTML."""
    rows = range(min(figures.rows, FIGURES_SHOWN))
    return [html_figure(figures["svg"][row], figures["caption"][row]) for row in rows]


def read(handle: Pointer, column: int) -> NDArray[Any]:
    """Copy a column out of a C table."""
    rows, kind = lib.phylonn_table_rows(handle), lib.phylonn_table_type(handle, column)
    if kind == lib.PHYLONN_TEXT:
        pointers = ffi.new("char *[]", rows)
        lib.phylonn_table_copy_column(handle, column, pointers)
        cells = [ffi.string(pointer) if pointer else None for pointer in pointers]
        texts = {cell: cell and cell.decode("utf-8", "surrogateescape") for cell in set(cells)}
        return np.array(list(map((texts | {b"": ""}).get, cells)), dtype=object)
    values = np.empty(rows, np.float64 if kind == lib.PHYLONN_REAL else np.int64)
    lib.phylonn_table_copy_column(handle, column, ffi.from_buffer(values))
    if kind == lib.PHYLONN_INTEGER and (values == MISSING_INTEGER).any():
        return np.where(values == MISSING_INTEGER, np.nan, values)
    return values


@callback("phylonn_table_sink")
def sink(user: Pointer, rows: Pointer) -> int:
    """Add the rows to a `Gathered`."""
    return int(lib.phylonn_table_append(active.calls[-1].ctx, user, rows))


class Gathered:
    """The rows that `sink` has received from the library."""

    def __init__(self, call: Call) -> None:
        self.user = call.keep(
            ffi.gc(ffi.new("phylonn_table **"), lambda place: lib.phylonn_table_free(place[0]))
        )

    def table(self) -> Table:
        """Return the rows so far."""
        return Table._from_handle(self.user[0])
