"""Distances and trees from an alignment.

These functions leave out any site or sequence that has only gaps and unknown residues. They warn of
sequences that are empty, and of those that seem to be reverse-complemented or misaligned.
"""

from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from ._call import Call, callback, split_running, take_fields
from ._inputs import Path, Source, Trees, copy_of, trees_in
from ._library import Pointer, ffi, lib
from ._options import DistanceOptions, InferOptions, NetworkOptions
from .alignment import Sequences, alignment_handle, names_in
from .sequence_network import network_handle
from .tree import Tree


class Distances(NamedTuple):
    """The result of `distances`.

    Attributes:
        names: The names of the sequences, in the order of the matrix.
        matrix: The distance between every two sequences, in substitutions per site.
    """

    names: list[str]
    matrix: NDArray[np.float64]


class Inference(Tree):
    """The result of `infer`, which is an unrooted tree in substitutions per site.

    The label of each inner node is the support for its split, from 0 to 1.

    Attributes:
        samples: The sample of trees that the supports come from. If it is empty, the tree has no
            supports.
    """

    samples: list[Tree]


def open_inputs(call: Call, alignment: Sequences, fields: dict[str, Any]) -> Pointer:
    """Return the C alignment, and convert the keywords of `NetworkOptions` in `fields`."""
    fields["network"] = network_handle(call, fields.get("network"))
    return alignment_handle(call, alignment, **take_fields("alignment", fields))


def distances(alignment: Sequences, **options: Unpack[DistanceOptions]) -> Distances:
    """Estimate the distance between every two sequences, by maximum likelihood or by a network.

    Args:
        alignment: The alignment, in any form that `read_alignment` takes.
        **options: See `DistanceOptions`.
    """
    fields: dict[str, Any] = {**options}
    with split_running(fields) as call:
        handle = open_inputs(call, alignment, fields)
        names = names_in(handle)
        matrix = np.empty((len(names), len(names)))
        settings = call.options("distance", **fields)
        call.run(lib.phylonn_distances, handle, settings, ffi.from_buffer("double[]", matrix))
    filled = np.flatnonzero(~np.isnan(matrix.diagonal()))  # an empty sequence has no distances
    if len(filled) < len(names):
        return Distances([names[row] for row in filled], matrix[np.ix_(filled, filled)])
    return Distances(names, matrix)


def write_distances(alignment: Sequences, path: Path, **options: Unpack[DistanceOptions]) -> None:
    """Write the `distances` as a square PHYLIP matrix. Blanks in names become underscores."""
    fields: dict[str, Any] = {**options}
    with split_running(fields) as call:
        handle = open_inputs(call, alignment, fields)
        settings, output = call.options("distance", **fields), call.to_file(path)
        call.run(lib.phylonn_distances_write, handle, settings, output)
        call.run(lib.phylonn_output_commit, output)


@callback("phylonn_tree_sink")
def gather_tree(user: Pointer, tree: Pointer) -> int:
    """Add a copy to a list."""
    call, trees = ffi.from_handle(user)
    trees.append(copy_of(call, tree))
    return 0


def infer(
    alignment: Sequences, method: str | None = None, **options: Unpack[InferOptions]
) -> Inference:
    """Infer a tree from an alignment, with a support for each of its splits.

    Args:
        alignment: The alignment, in any form that `read_alignment` takes.
        method: How to build the tree. `InferOptions` lists the choices.
        **options: See `InferOptions`.

    Returns:
        The tree. Its attribute `samples` holds the sample of trees that the supports come from.

    Example:
        >>> genes = {"A": "AACCGGTT", "B": "AACCGGTA", "C": "ATCAGCTC", "D": "ATCAGCAC"}
        >>> len(infer(genes, "bme", samples=10).samples)
        10
    """
    fields: dict[str, Any] = {**options, "method": method}
    drawn: list[Tree] = []
    with split_running(fields) as call:
        handle = open_inputs(call, alignment, fields)
        user = ffi.new_handle((call, drawn))
        settings = call.options("infer", **fields, samples_sink=gather_tree)
        settings.samples_user = user
        best = call.make("tree", lib.phylonn_infer, handle, settings)
    tree = Inference._wrap(best)
    tree.samples = drawn
    return tree


def log_probability(
    alignment: Sequences, trees: Trees, **options: Unpack[NetworkOptions]
) -> NDArray[np.float64]:
    """Return the log of each tree's posterior density, according to a BayesNJ network.

    Such a network gives a probability to every possible tree of an alignment.

    Args:
        alignment: The alignment, in any form that `read_alignment` takes.
        trees: Trees whose tips are the alignment's sequences. They must have no polytomies, and
            their roots are ignored. A tree without branch lengths gets the probability of its
            topology.
        **options: See `NetworkOptions`.
    """
    fields: dict[str, Any] = {**options}
    values, value = [], ffi.new("double *")
    with split_running(fields) as call:
        inputs = open_inputs(call, alignment, fields), fields.pop("network")
        if fields:
            raise TypeError(f"unexpected keyword argument '{min(fields)}'")
        for tree in trees_in(call, Source(call, trees).reader()):
            call.run(lib.phylonn_log_probability, *inputs, tree._handle, value)
            values.append(value[0])
    return np.array(values)
