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
    """A tree with supports from 0 to 1 as its inner labels.

    Attributes:
        splits: The inner splits, commonest first: `support`, `trees`, the mean `length`, and the
            `tips` and the names of the smaller side, `split`.
    """

    splits: Table


def pruning_of(selection: dict[str, Any]) -> dict[str, Any]:
    """Give what a reference shares with the sample: it loses the same tips, but has no burn-in."""
    return {name: value for name, value in selection.items() if name not in ("burnin", "thin")}


def tree_distances(reference: Trees, trees: Trees, **options: Unpack[SelectOptions]) -> Table:
    """Measure the distances of trees from a reference. Roots are ignored.

    Args:
        reference: One tree, or one for each of `trees`, paired by name or else in order. It loses
            the same tips as they do.
        trees: As for `estimate`, but they need not be dated.
        **options: See `SelectOptions`.

    Returns:
        A row for each tree, with `rf`, `nrf`, `weighted_rf` and `kf`.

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
    """Summarise a sample of trees as one, with supports and mean lengths.

    Args:
        trees: As for `estimate`, but they need not be dated.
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
