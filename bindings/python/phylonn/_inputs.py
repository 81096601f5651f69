"""Converts trees and tables, in every form that users have them, for the library."""

import io
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _foreign
from ._call import Call
from ._library import Pointer, ffi, lib
from .errors import ArgumentError
from .table import Gathered, sink
from .tree import Tree

Path: TypeAlias = str | os.PathLike[str]
# Also a tree of another library, which has no type in common with the others.
Trees: TypeAlias = Path | Tree | ArrayLike | Iterable[Any] | Any
Columns: TypeAlias = Path | Mapping[str, ArrayLike] | Any
TREE_FORMS = "give a path, Newick text, a tree object, or an array of branching times"
MISSING_TEXTS = ("None", "nan", "<NA>")


def is_path(source: object) -> bool:
    """Tell a file's name from the text of a tree."""
    if isinstance(source, str):
        return os.path.exists(source) or not (
            source.lstrip().startswith("(") or ("(" in source and ";" in source)
        )
    return isinstance(source, os.PathLike)


def copy_of(call: Call, handle: Pointer) -> Tree:
    """Return a tree that outlives the handle."""
    return Tree._wrap(call.make("tree", lib.phylonn_tree_copy, handle))


def trees_in(call: Call, reader: Pointer) -> list[Tree]:
    """Return copies of all of a reader's trees. The copies do not record their files."""
    trees = []
    while handle := call.make("tree", lib.phylonn_reader_next, reader):
        trees.append(copy_of(call, handle))
    return trees


def is_named(items: Trees) -> bool:
    """Say whether it is a mapping, or a pandas Series whose index is text."""
    if isinstance(items, Mapping):
        return True
    is_series = hasattr(items, "items") and getattr(items, "ndim", 0) == 1
    return is_series and any(
        isinstance(key, str | os.PathLike) for key in getattr(items, "index", ())
    )


class Source:
    """Trees that can be read more than once. `selection` is from `split_selection`."""

    def __init__(self, call: Call, given: Trees, selection: dict[str, Any] | None = None) -> None:
        self.call = call
        self.selection = call.options("select", **selection or {})
        if isinstance(given, io.IOBase):
            data = given.read()
            given = data if isinstance(data, str) else data.decode("utf-8", "surrogateescape")
        elif isinstance(given, tuple):
            given = getattr(given, "trees", given)  # a Simulation or a Dating
        names = None
        if is_named(given):
            pairs = list(given.items())  # type: ignore[union-attr]
            names, given = [str(name) for name, _ in pairs], [item for _, item in pairs]
        is_one = isinstance(given, str | os.PathLike | Tree) or _foreign.is_foreign(given)
        if not is_one and (isinstance(given, bytes) or not isinstance(given, Iterable)):
            raise TypeError(f"trees cannot be of type {type(given).__name__}; {TREE_FORMS}")
        items: list[Any] = [given] if is_one else list(given)  # type: ignore[arg-type]
        if not items:
            raise ArgumentError("no trees were given")
        if not names and all(isinstance(item, numbers.Real) for item in items):
            items = [items]
        self.paths = items if all(map(is_path, items)) else []
        for path in self.paths:
            os.stat(os.path.expanduser(path))  # raises the usual error for one that is absent
        self.names = names
        is_text = len(items) == 1 and isinstance(items[0], str) and not self.paths and not names
        self.text: str | None = items[0] if is_text else None
        self.trees: list[Tree] = []
        for place, item in enumerate([] if self.paths or is_text else items):
            trees = self.expand(item)
            self.trees += [Tree._wrap(t._renamed(names[place])) for t in trees] if names else trees

    def expand(self, item: Any) -> list[Tree]:  # noqa: ANN401
        """Return the trees of one item of a list."""
        if isinstance(item, Tree):
            return [item]
        if isinstance(item, str | os.PathLike):
            return trees_in(self.call, Source(self.call, item).reader())
        if _foreign.is_foreign(item):
            return [Tree(item)]
        if isinstance(item, np.ndarray | list | tuple):
            return [Tree.from_times(item)]
        raise TypeError(f"a tree cannot be of type {type(item).__name__}; {TREE_FORMS}")

    def reader(self) -> Pointer:
        """Return a reader of the selected trees."""
        reader = self.whole_reader()
        self.call.run(lib.phylonn_reader_select, reader, self.selection)
        return reader

    def only_tree(self, name: str) -> Tree:
        """Return the one tree that the argument of this name must hold."""
        trees = trees_in(self.call, self.reader())
        if len(trees) != 1:
            raise ArgumentError(f"{name} must be one tree, but it holds {len(trees)}")
        return trees[0]

    def whole_reader(self) -> Pointer:
        """Return a reader of all the trees, whatever the selection is."""
        call = self.call
        if self.paths:
            paths = [call.path(path) for path in self.paths]
            reader = call.make("reader", lib.phylonn_reader_open, paths, len(paths))
            if self.names:
                names = call.keep(ffi.new("char *[]", [call.text(name) for name in self.names]))
                call.run(lib.phylonn_reader_name_files, reader, names, len(names))
            return reader
        if self.text is not None:
            text = call.text(self.text)
            return call.make("reader", lib.phylonn_reader_open_text, text, len(text) - 1)
        handles = ffi.new("phylonn_tree *[]", [tree._handle for tree in call.keep(self.trees)])
        return call.make("reader", lib.phylonn_reader_open_trees, call.keep(handles), len(handles))

    def keys(self, count: int, pools: bool) -> dict[str, Any]:
        """Return the key columns for a list of `count` counts of species.

        If there are that many files, each count is for a file. Otherwise each is for a tree.
        """
        if len(set(map(os.fspath, self.paths))) < len(self.paths):  # those keys would repeat
            if pools or self.selection.burnin > 0 or self.selection.thin > 1:
                raise ArgumentError(
                    "a file is listed twice, so the counts of species cannot be matched to the "
                    "trees under pool, burnin or thin; list each file once"
                )
            self.trees, self.paths = trees_in(self.call, self.whole_reader()), []
        if self.paths and len(self.paths) == count:
            return {"file": [os.path.expanduser(path) for path in self.paths]}
        rows = Gathered(self.call)
        reader, column = self.whole_reader(), self.call.options("select")
        column.tree_column = self.selection.tree_column
        self.call.run(lib.phylonn_reader_select, reader, column)
        self.call.run(lib.phylonn_check_stream, reader, ffi.NULL, sink, rows.user)
        table = rows.table()
        if table.rows != count:
            raise ArgumentError(
                f"species has {count} counts, but there are {table.rows} trees in all; "
                "give one count for each file, or one for each tree"
            )
        return {name: table[name] for name in (["file", "tree"] if self.paths else ["tree"])}


def column_of(call: Call, values: ArrayLike) -> tuple[int, int, Pointer]:
    """Return a column's length, type and C array."""
    array = np.asarray(values)
    if array.ndim != 1:
        raise ArgumentError("each column of a table must be a one-dimensional list or array")
    if array.dtype.kind in "iuf":
        numbers = np.ascontiguousarray(array, dtype=np.float64)
        return len(array), lib.PHYLONN_REAL, call.keep(ffi.from_buffer("double[]", numbers))
    return text_column(call, [None if cell in MISSING_TEXTS else cell for cell in map(str, array)])


def text_column(call: Call, cells: Sequence[str | None]) -> tuple[int, int, Pointer]:
    """Return the length, type and C array of a column of text, in which None is missing."""
    strings = {cell: call.text(cell) for cell in set(cells)}
    texts = ffi.new("char *[]", [strings[cell] for cell in cells])
    return len(cells), lib.PHYLONN_TEXT, call.keep(texts)


def index_column(table: Columns) -> dict[str, ArrayLike]:
    """Return a data frame's index as a column, if it says which tree each row is for."""
    index = getattr(table, "index", None)
    if not hasattr(table, "columns") or index is None or index.nlevels > 1:
        return {}
    if index.name in ("file", "tree", "name"):
        return {index.name: index}
    # The library takes a first column without a heading as the names of the rows.
    return {"": index} if any(isinstance(key, str) for key in index) else {}


def table_of(call: Call, given: Columns) -> Pointer:
    """Return a C table of a file, a mapping of columns, or a data frame."""
    if isinstance(given, str | os.PathLike):
        return call.keep(call.make("table", lib.phylonn_table_read, call.path(given)))
    if not hasattr(given, "keys"):
        raise TypeError(
            f"a table cannot be of type {type(given).__name__}; "
            "give a path, a data frame, or a dict of columns"
        )
    columns = index_column(given) | dict(given)
    return joined_columns(call, {name: column_of(call, cells) for name, cells in columns.items()})


def joined_columns(call: Call, columns: Mapping[Any, tuple[int, int, Pointer]]) -> Pointer:
    """Return a C table of columns, which are from `column_of` or `text_column`."""
    if len({length for length, _, _ in columns.values()}) != 1:
        raise ArgumentError(
            "a table needs at least one column, and its columns must be equally long"
        )
    lengths, types, arrays = zip(*columns.values(), strict=True)
    names = [call.text(str(name)) for name in columns]
    arguments = (lengths[0], len(names), names, types, arrays)
    return call.keep(call.make("table", lib.phylonn_table_from_columns, *arguments))


def is_count(value: object) -> bool:
    """Say whether it could be a number of species."""
    return isinstance(value, numbers.Real) and float(value) >= 1 and float(value).is_integer()


def counts_by_name(species: object) -> list[tuple[Path, Any]]:
    """Return the pairs of names and counts in a dict or a series. Anything else has none."""
    items = list(species.items()) if hasattr(species, "items") else []
    are_counts = (
        isinstance(key, str | os.PathLike) and np.ndim(count) == 0 for key, count in items
    )
    return items if all(are_counts) else []


def species_fields(source: Source, keywords: dict[str, Any]) -> dict[str, object]:
    """Take `species` and `sampling` out of the keywords, and return the library's fields."""
    species, sampling = keywords.pop("species", None), keywords.pop("sampling", None)
    if sampling is not None and not (np.ndim(sampling) == 0 and sampling > 0):
        raise ArgumentError(
            "sampling must be a single number above 0; if it differs between the trees, "
            "give a count for each tree in species instead"
        )
    if species is None:
        return {"sampling": sampling}
    if isinstance(species, numbers.Real):
        if not is_count(species):
            raise ArgumentError(
                "species must be a whole number above 0; to give the share of the species that "
                "are in the tree, use sampling"
            )
        return {"sampling": sampling, "species": int(float(species))}
    if counts := counts_by_name(species):
        names = [os.path.expanduser(name) for name, _ in counts]
        species = {"name": names, "species": [count for _, count in counts]}
    elif not isinstance(species, str | os.PathLike | Mapping) and np.ndim(species) == 1:
        species = source.keys(len(species), bool(keywords.get("pool"))) | {"species": species}
    return {"sampling": sampling, "species_table": table_of(source.call, species)}


def species_or_range_fields(source: Source, keywords: dict[str, Any]) -> dict[str, object]:
    """Do what `species_fields` does, for a call that also takes `species_range`."""
    given = keywords.pop("species_range", None)
    if given is None:
        return species_fields(source, keywords)
    if keywords.get("species") is not None:
        raise ArgumentError("give species or species_range, not both")
    if np.shape(given) != (2,) or not all(map(is_count, given)):
        raise ArgumentError("species_range must be two whole numbers, as in (80, 120)")
    least, most = map(int, given)
    ends = {"species": least, "species_most": 0 if most == least else most}
    return species_fields(source, keywords) | ends
