"""Comparing and summarising trees that have the same tips."""

from typing import Any, Unpack

from ._call import split_running, split_selection
from ._inputs import Source, Trees, trees_in
from ._library import lib
from ._options import ConsensusOptions, SelectOptions
from .analysis import warn_of_refusals
from .table import Gathered, Table, sink
from .tree import Tree


class Consensus(Tree):
    """The result of `consensus_tree`. Each inner node's label is its support, from 0 to 1.

    Attributes:
        splits: A row for each split, with the commonest first. A split is a division of the tips in
            two by a branch. Its `support` is the share of the trees that have it, and `trees` is
            their number. Its `length` is the mean length of the branch. The columns `tips` and
            `split` give the number and the names of the tips on its smaller side.
    """

    splits: Table


def pruning_of(selection: dict[str, Any]) -> dict[str, Any]:
    """Return the options that apply to a reference tree too. Burn-in and thinning do not."""
    return {name: value for name, value in selection.items() if name not in ("burnin", "thin")}


def tree_distances(reference: Trees, trees: Trees, **options: Unpack[SelectOptions]) -> Table:
    """Measure how far each tree is from a reference tree. Roots are ignored.

    Args:
        reference: One tree to compare them all with, or one for each of `trees`. Several references
            are paired with the trees by name, or else in order. Tips that you drop from the trees
            are dropped from the references too.
        trees: The trees, in any form that `estimate` takes. They need not be dated.
        **options: See `SelectOptions`.

    Returns:
        A table with a row for each tree. The column `rf` is the Robinson-Foulds distance, and `nrf`
        is that distance on a scale from 0 to 1. The columns `weighted_rf` and `kf`
        (Kuhner-Felsenstein) also compare branch lengths.

    Example:
        >>> tree_distances("((A,B),(C,D));", "((A,C),(B,D));")["rf"].tolist()
        [2]
    """
    fields: dict[str, Any] = {**options}
    with split_running(fields) as call:
        references = trees_in(call, Source(call, reference, pruning_of(fields)).reader())
        handles, rows = [tree._handle for tree in references], Gathered(call)
        reader = Source(call, trees, fields).reader()
        call.run(lib.phylonn_treedist_stream, handles, len(handles), reader, sink, rows.user)
        table = rows.table()
    warn_of_refusals(table)
    return table


def consensus_tree(trees: Trees, **options: Unpack[ConsensusOptions]) -> Consensus:
    """Summarise a sample of trees as one tree, with supports and mean branch lengths.

    Args:
        trees: The trees, in any form that `estimate` takes. They need not be dated.
        **options: See `ConsensusOptions`.
    """
    fields: dict[str, Any] = {**options}
    onto = options.get("onto")
    with split_running(fields) as call:
        selection = split_selection(fields)
        if onto is not None:
            fields["onto"] = Source(call, onto, pruning_of(selection)).only_tree("onto")._handle
        reader, splits = Source(call, trees, selection).reader(), Gathered(call)
        settings = call.options("consensus", **fields)

        def summarise(ctx: object, tree: object) -> int:
            return int(lib.phylonn_consensus_stream(ctx, reader, settings, tree, splits.user))

        summary = Consensus._wrap(call.make("tree", summarise))
        summary.splits = splits.table()
    return summary
