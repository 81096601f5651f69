"""Trees."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _foreign
from ._call import Call
from ._library import Pointer, decode, ffi, lib
from .errors import ArgumentError


def vector(values: ArrayLike, kind: type[np.generic], name: str) -> NDArray[Any]:
    """Return the values as C takes them."""
    array = np.asarray(values, dtype=np.float64 if kind is np.float64 else None)
    if array.ndim != 1 or not np.can_cast(array.dtype, kind, "same_kind"):
        raise ArgumentError(f"{name} must be a one-dimensional array of {np.dtype(kind).name}")
    return np.ascontiguousarray(array, dtype=kind)


class Tree:
    """A rooted tree, whose nodes cannot be changed.

    The nodes are numbered from 0, which is the root, in the order of the tree's Newick text.

    Args:
        source: Newick or NEXUS text, or a tree from DendroPy, ete3 or Biopython. If the text has
            several trees, the first is taken. Use `read_trees` to get them all, or to read a file.
        name: A name for the tree, which replaces any that the source gives it.
    """

    _handle: Pointer
    _owner: object = None  # what frees the handle, if it is not the handle itself
    _times: NDArray[np.float64] | None = None

    def __init__(self, source: object, name: str | None = None) -> None:
        if _foreign.is_foreign(source):
            self._handle = self.from_parents(*_foreign.arrays_of(source))._handle  # type: ignore[arg-type]
            if comment := _foreign.clock_rate_comment(source):
                self._handle = Tree(comment + self.newick())._handle
            name = _foreign.name_of(source) if name is None else name
        elif isinstance(source, str):
            with Call() as call:
                self._handle = call.make("tree", lib.phylonn_tree_parse, call.text(source))
        else:
            raise TypeError(
                f"a Tree cannot be made from a value of type {type(source).__name__}; give Newick "
                "text or another package's tree, or use read_trees for a file"
            )
        if name is not None:
            self._handle = self._renamed(name)

    @classmethod
    def _wrap(cls, handle: Pointer, owner: object = None) -> Self:
        tree = cls.__new__(cls)
        tree._handle, tree._owner = handle, owner
        return tree

    def _renamed(self, name: object) -> Pointer:
        """Return the handle of a copy with another name."""
        with Call() as call:
            copy = call.make("tree", lib.phylonn_tree_copy, self._handle)
            call.run(
                lib.phylonn_tree_set_name, copy, call.text(None if name is None else str(name))
            )
        return copy

    @classmethod
    def from_parents(
        cls,
        parents: ArrayLike,
        lengths: ArrayLike | None = None,
        labels: Sequence[str | None] | None = None,
    ) -> Self:
        """Build a tree from each node's parent (-1 for the root), branch length and label."""
        above = vector(parents, np.int64, "parents")
        count = len(above)
        spans = vector([np.nan] * count if lengths is None else lengths, np.float64, "lengths")
        if len(spans) != count or (labels is not None and len(labels) != count):
            raise ArgumentError("parents, lengths and labels need one entry for each node")
        with Call() as call:
            names = ffi.NULL if labels is None else [call.text(label) for label in labels]
            arrays = (ffi.from_buffer("int64_t[]", above), ffi.from_buffer("double[]", spans))
            return cls._wrap(
                call.make("tree", lib.phylonn_tree_from_parents, count, *arrays, names)
            )

    @classmethod
    def from_times(cls, ages: ArrayLike) -> Self:
        """Build a tree from its branching times, including the crown age.

        The tree's topology is arbitrary, so do not interpret its shape.
        """
        times = vector(ages, np.float64, "branching times").copy()
        with Call() as call:
            array = ffi.from_buffer("double[]", times)
            tree = cls._wrap(call.make("tree", lib.phylonn_tree_from_times, len(times), array))
        tree._times = times
        return tree

    @property
    def name(self) -> str | None:
        """What results call the tree in their `name` column, or None. It can be set."""
        name = lib.phylonn_tree_name(self._handle)
        return decode(name) if name else None

    @name.setter
    def name(self, name: str | None) -> None:
        # A call on another thread may still be reading the old handle, so that is kept.
        self._handle, self._owner = self._renamed(name), (self._handle, self._owner)

    @property
    def tips(self) -> int:
        """The number of tips."""
        return int(lib.phylonn_tree_tips(self._handle))

    @property
    def parents(self) -> NDArray[np.int64]:
        """The number of each node's parent, which is -1 for the root."""
        parents = np.empty(lib.phylonn_tree_nodes(self._handle), np.int64)
        lib.phylonn_tree_copy_nodes(self._handle, ffi.from_buffer("int64_t[]", parents), ffi.NULL)
        return parents

    @property
    def lengths(self) -> NDArray[np.float64]:
        """The length of the branch above each node, which is NaN if it has no length."""
        lengths = np.empty(lib.phylonn_tree_nodes(self._handle), np.float64)
        lib.phylonn_tree_copy_nodes(self._handle, ffi.NULL, ffi.from_buffer("double[]", lengths))
        return lengths

    @property
    def labels(self) -> list[str]:
        """The label of each node, which is empty if it has none."""
        nodes = range(lib.phylonn_tree_nodes(self._handle))
        return [decode(lib.phylonn_tree_label(self._handle, node)) for node in nodes]

    def newick(self) -> str:
        """Return the tree as Newick text, which keeps its labels and lengths exactly."""
        with Call() as call:
            data = call.to_memory(lambda out: call.run(lib.phylonn_tree_write, self._handle, out))
        return data.decode("utf-8", "surrogateescape").rstrip("\n")

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[object, ...], object]:
        attached = {name: value for name, value in vars(self).items() if name[0] != "_"}
        # Pickle sets the items of a second dict as attributes, which the name needs.
        state = attached if self.name is None else (attached, {"name": self.name})
        if self._times is not None:
            return type(self).from_times, (self._times,), state
        return type(self).from_parents, (self.parents, self.lengths, self.labels), state

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        return f"<phylonn.{type(self).__name__}{name} of {self.tips} tips>"
