"""The table in which results come back."""

from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ._call import Call, active, callback
from ._library import Pointer, decode, ffi, lib

if TYPE_CHECKING:
    import pandas

MISSING_INTEGER = np.iinfo(np.int64).min
ROWS_SHOWN = 30


class Table(dict[str, NDArray[Any]]):
    """Named columns, each a NumPy array. `pandas.DataFrame(table)` works.

    Missing text is None, and a missing number NaN, which makes a column of counts float.
    """

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(next(iter(self.values()), ()))

    def records(self) -> list[dict[str, Any]]:
        """Give a dict for each row."""
        columns = (column.tolist() for column in self.values())
        return [dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True)]

    def where(self, **values: object) -> "Table":
        """Give the rows that have these values, as in `where(model="ddd", parameter="K")`."""
        matches = np.ones(self.rows, dtype=bool)
        for name, value in values.items():
            matches &= self[name] == value
        return Table({name: column[matches] for name, column in self.items()})

    def to_pandas(self) -> "pandas.DataFrame":
        """Give the table as a data frame."""
        import pandas

        return pandas.DataFrame(dict(self))

    def __repr__(self) -> str:
        columns = []
        for name, column in self.items():
            cells = [shown(value) for value in column[:ROWS_SHOWN].tolist()]
            if name not in ("note", "svg", "verdict") and set(cells) != {"NA"}:
                width = max(map(len, [name, *cells]))
                columns.append([cell.ljust(width) for cell in [name, *cells]])
        lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
        lines = [shown(cell) for cell in self.get("verdict", ())[:ROWS_SHOWN] if cell] + lines
        if self.rows > ROWS_SHOWN:
            lines.append(f"... {self.rows} rows in all")
        notes = (note for cell in self.get("note", ())[:ROWS_SHOWN] for note in cell.split(" | "))
        return "\n".join(lines + [f"note: {note}" for note in dict.fromkeys(notes) if note])

    @classmethod
    def _from_handle(cls, handle: Pointer) -> Self:
        columns = range(lib.phylonn_table_columns(handle))
        return cls({decode(lib.phylonn_table_name(handle, i)): read(handle, i) for i in columns})


def shown(value: object) -> str:
    """Give a cell for a person, with nothing in it that could drive a terminal."""
    if value is None or value != value:
        return "NA"
    text = f"{value:.4g}" if isinstance(value, float) and value % 1 else str(value)
    return text.removesuffix(".0") if text.isprintable() else repr(text)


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
    """Where `sink` puts a stream's rows."""

    def __init__(self, call: Call) -> None:
        self.user = call.keep(
            ffi.gc(ffi.new("phylonn_table **"), lambda place: lib.phylonn_table_free(place[0]))
        )

    def table(self) -> Table:
        """Give the rows so far."""
        return Table._from_handle(self.user[0])
