"""From an alignment to distances, and to trees with their supports.

These calls leave out the columns and the sequences that have only gaps and unknown residues. A
warning names the sequences that are empty, and those that seem reverse-complemented or misaligned.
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
    """The sequences' names, and the square matrix of substitutions per site between them."""

    names: list[str]
    matrix: NDArray[np.float64]


class Inference(Tree):
    """An unrooted tree in substitutions per site, with supports from 0 to 1 as its inner labels.

    Attributes:
        samples: The trees behind the supports. Without any, there are no supports.
    """

    samples: list[Tree]


def open_inputs(call: Call, alignment: Sequences, fields: dict[str, Any]) -> Pointer:
    """Give the C alignment, and put the keywords of `NetworkOptions` as the structs take them."""
    fields["network"] = network_handle(call, fields.get("network"))
    return alignment_handle(call, alignment, **take_fields("alignment", fields))


def distances(alignment: Sequences, **options: Unpack[DistanceOptions]) -> Distances:
    """Estimate the distance between every two sequences, by maximum likelihood or by a network.

    Args:
        alignment: In any form that `read_alignment` takes.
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
    """Infer a tree, with supports and the samples behind them.

    Args:
        alignment: In any form that `read_alignment` takes.
        method: How to build the tree.
        **options: See `InferOptions`.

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
    """Give the log of BayesNJ's posterior density at each tree.

    Args:
        alignment: In any form that `read_alignment` takes.
        trees: Binary trees of its sequences, taken as unrooted. One without lengths gets the
            probability of its topology.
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
