"""Simulating alignments."""

from typing import Any, NamedTuple, Unpack

from ._call import Call, callback, split_running
from ._inputs import Source, copy_of, is_count
from ._library import Pointer, ffi, lib
from ._options import EvolutionOptions
from ._settings import seed_or_fresh
from .alignment import Alignment
from .errors import ArgumentError
from .tree import Tree


class Evolution(NamedTuple):
    """The result of `evolve`.

    Attributes:
        alignments: The simulated alignments.
        truth: The rooted tree that each alignment evolved on, in substitutions per site.
    """

    alignments: list[Alignment]
    truth: list[Tree]


def size_fields(name: str, given: Any) -> dict[str, int]:  # noqa: ANN401
    """Return the library's fields for a count, or for the two ends of a range."""
    if given is None:
        return {}
    if is_count(given):
        return {name: int(given)}
    if not isinstance(given, tuple | list) or len(given) != 2 or not all(map(is_count, given)):
        raise ArgumentError(f"{name} must be a count, or the ends of a range, as in (10, 50)")
    return {name: int(given[0]), f"{name}_most": int(given[1])}


def evolve_options(call: Call, fields: dict[str, Any]) -> Pointer:
    """Return the C options for keywords of `EvolveOptions`."""
    for name in ("taxa", "sites"):
        fields |= size_fields(name, fields.get(name))
    return call.options("evolve", **fields)


@callback("phylonn_alignment_sink")
def gather_alignment(user: Pointer, _index: int, alignment: Pointer, tree: Pointer) -> int:
    """Add a copy of an alignment and of its tree to an `Evolution`."""
    call, evolution = ffi.from_handle(user)
    evolution.alignments.append(Alignment._from_handle(alignment))
    evolution.truth.append(copy_of(call, tree))
    return 0


def evolve(
    model: str | None = None, count: int = 1, **options: Unpack[EvolutionOptions]
) -> Evolution:
    """Simulate alignments, on random trees or on a tree of your own.

    The random trees are drawn as in Nesterenko et al. (2025). To use your own, give the option
    `tree`.

    Args:
        model: The name of the substitution model.
        count: The number of alignments.
        **options: See `EvolutionOptions`.

    Example:
        >>> [alignment], [tree] = evolve("hky", taxa=8, sites=300, seed=1)
        >>> alignment
        <phylonn.Alignment of 8 sequences and 300 sites>
    """
    tree = options.get("tree")
    if tree is not None and options.get("taxa") is not None:
        raise ArgumentError("the tips of your tree are the taxa, so leave out the option taxa")
    fields: dict[str, Any] = {**options, "model": model}
    fields["seed"] = seed_or_fresh(options.get("seed"))
    evolution = Evolution([], [])
    with split_running(fields) as call:
        if tree is not None:
            fields["tree"] = Source(call, tree).only_tree("tree")._handle
        user = ffi.new_handle((call, evolution))
        call.run(lib.phylonn_evolve, evolve_options(call, fields), count, gather_alignment, user)
    return evolution
