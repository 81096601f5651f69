"""Dating trees whose branch lengths are in substitutions."""

from typing import Any, NamedTuple, Unpack

from ._call import split_running, split_selection
from ._inputs import Source, Trees, trees_in
from ._library import lib
from ._options import DateOptions
from .analysis import warn_of_refusals
from .table import Gathered, Table, sink
from .tree import Tree


class Dating(NamedTuple):
    """The result of `date_trees`, which you can pass straight to `estimate`.

    Attributes:
        trees: The dated trees. A tree that could not be dated is left out.
        table: A row for every tree that was given. Its `rate` is the rate of substitution. Its
            `spread` says how much the tips differ in their distance from the root.
    """

    trees: list[Tree]
    table: Table


def date_trees(trees: Trees, age: float, **options: Unpack[DateOptions]) -> Dating:
    """Root trees, and date them under a strict molecular clock.

    The method is the least squares of To et al. (2016).

    Args:
        trees: Trees whose branch lengths are in substitutions per site, such as the `samples` of
            `infer`.
        age: The crown age to give each tree, which sets the unit of time.
        **options: See `DateOptions`.

    Example:
        >>> dated = date_trees("((A:0.1,B:0.1):0.1,C:0.2,Out:0.9);", 10, outgroup="Out")
        >>> dated.table["rate"].round(3).tolist()
        [0.02]
    """
    fields: dict[str, Any] = {**options, "age": age}
    with split_running(fields) as call:
        reader, rows = Source(call, trees, split_selection(fields)).reader(), Gathered(call)
        settings = call.options("date", **fields)
        text = call.to_memory(
            lambda out: call.run(lib.phylonn_date_stream, reader, settings, out, sink, rows.user)
        )
        dated = []
        if text:
            reader = call.make("reader", lib.phylonn_reader_open_text, text, len(text))
            dated = trees_in(call, reader)
        table = rows.table()
    for tree, name in zip(dated, table["name"][table["status"] == "ok"], strict=True):
        if name is not None:
            tree.name = name
    warn_of_refusals(table)
    return Dating(dated, table)
