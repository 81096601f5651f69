"""Figures of results, which the library draws as SVG."""

import os
from dataclasses import dataclass
from typing import Any, Self, Unpack

from ._call import Call
from ._inputs import Columns, Path, table_of
from ._library import ffi, lib
from ._options import PlotOptions
from .errors import ArgumentError
from .table import Table


@dataclass(frozen=True, repr=False)
class Figure:
    """A figure, which a notebook displays.

    Attributes:
        name: The kind of figure, such as "estimate".
        caption: A few sentences that say what it shows.
        svg: The figure, as the text of an SVG file.
    """

    name: str
    caption: str
    svg: str

    @classmethod
    def _from_table(cls, figures: Table) -> Self:
        return cls(figures["name"][0], figures["caption"][0], figures["svg"][0])

    def save(self, path: Path) -> None:
        """Write the figure to a file, whose name must end in ".svg".

        A drawing program such as Inkscape can convert that file to PDF or PNG.
        """
        if not os.fspath(path).lower().endswith((".svg", ".svg.gz")):
            raise ArgumentError("a figure is saved as SVG, so the file's name must end in .svg")
        data = self.svg.encode()
        with Call() as call:
            output = call.to_file(path)
            call.run(lib.phylonn_output_write, output, ffi.from_buffer(data), len(data))
            call.run(lib.phylonn_output_commit, output)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<phylonn.Figure: {self.name}>"


def plot(result: Columns, **options: Unpack[PlotOptions]) -> Figure:
    """Draw the result of `estimate`, `compare`, `shifts`, `traits`, `bootstrap` or `lrtest`.

    Args:
        result: The result, or some of its rows. It may also be a data frame of those rows, or the
            path of a csv or tsv file that holds them.
            To draw the tree of `shifts` from a data frame or a file, give the rows "branches".
        **options: See `PlotOptions`.

    Returns:
        The figure. A notebook displays it, and its method `save` writes it to a file.

    Example:
        >>> from phylonn import estimate
        >>> rows = estimate("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);", species=6, unit="Myr")
        >>> plot(rows.where(parameter="lambda"))
        <phylonn.Figure: estimate>
    """
    fields: dict[str, Any] = {**options}
    replicates = fields.pop("replicates", None)
    if replicates is None or replicates is True:
        # A data frame has this attribute too, but there it is the column of that name.
        replicates = getattr(result, "replicates", False) if isinstance(result, Table) else False
    if isinstance(replicates, Table) and not replicates.rows:
        replicates = False
    with Call() as call:
        if replicates is not False:
            fields["replicates"] = table_of(call, replicates)
        rows = table_of(call, result._drawn_rows() if isinstance(result, Table) else result)
        settings = call.options("plot", **fields)
        figures = call.make("table", lib.phylonn_plot, rows, settings)
    return Figure._from_table(Table._from_handle(figures))
