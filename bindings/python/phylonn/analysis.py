"""From trees to estimates, likelihoods and statistics.

Wherever `trees` is asked for, it may be a path, Newick or NEXUS text, a `Tree`, a tree of DendroPy,
ete3 or Biopython, an array of branching times, or any iterable of those. A mapping of them names
the trees by its keys. A tree's name, from there or from its source, is in each result's `name`.
"""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, Unpack

import numpy as np

from ._call import Call, split_running, split_selection
from ._figures import Figures
from ._inputs import (
    Columns,
    Source,
    Trees,
    species_fields,
    species_or_range_fields,
    table_of,
    trees_in,
)
from ._library import Pointer, lib
from ._options import (
    CheckOptions,
    EstimateOptions,
    EvaluateOptions,
    LoglikOptions,
    Selection,
    StatsOptions,
)
from ._settings import Points
from .errors import RefusedWarning
from .estimator import Estimator
from .table import Gathered, Table, sink
from .tree import Tree


class Estimates(Table):
    """What `estimate` gives. `samples` holds the draws, if any were asked for."""

    samples: Table | None = None


def estimate_options(source: Source, fields: dict[str, Any]) -> Pointer:
    """Give the struct for keywords of `EstimateOptions`."""
    network = fields.pop("network", None)
    if network is not None:
        fields["network"] = (
            network if isinstance(network, Estimator) else Estimator(network)
        )._handle
    fields |= species_or_range_fields(source, fields)
    return source.call.options("estimate", **fields)


def stream(source: Source, function: Callable[..., int], options: Pointer) -> Table:
    """Run an analysis over the trees, and gather its rows."""
    rows = Gathered(source.call)
    source.call.run(function, source.reader(), options, sink, rows.user)
    return rows.table()


def warn_of_refusals(table: Table) -> None:
    """Make sure that a tree without numbers is noticed."""
    statuses = table["status"]
    rows = np.flatnonzero(
        (statuses == "failed") | (statuses == "out_of_range") | (statuses == "unusable")
    )
    if len(rows):
        name, note = table["name"][rows[0]], table["note"][rows[0]]
        cause = note if name is None else f"{name}: {note}"
        message = f"{len(rows)} of {table.rows} rows have no numbers: {cause}"
        warnings.warn(message, RefusedWarning, stacklevel=3)


def estimate(
    trees: Trees, model: str | Sequence[str] | None = None, **options: Unpack[EstimateOptions]
) -> Estimates:
    """Estimate speciation, extinction and a limit to diversity, with intervals.

    Args:
        trees: One dated tree, or many.
        model: The models to fit.
        **options: See `EstimateOptions`. Above all, give `species` if you know it.

    Returns:
        A row for each tree, model and parameter, with `estimate`, `lower` and `upper`. Rates are
        per lineage and per unit of branch length. Read `status` and `note` before the numbers.
        The first row of each tree has a `verdict`, which says which model fits.

    Example:
        >>> rows = estimate("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);", "bd", species=6)
        >>> rows["parameter"].tolist()
        ['lambda', 'mu', 'net', 'turnover']
    """
    fields: dict[str, Any] = {**options, "model": model}
    with split_running(fields) as call:
        source, samples = Source(call, trees, split_selection(fields)), Gathered(call)
        if fields.get("samples"):
            fields |= {"samples_sink": sink, "samples_user": samples.user}
        rows = Estimates(
            stream(source, lib.phylonn_estimate_stream, estimate_options(source, fields))
        )
        if fields.get("samples"):
            rows.samples = samples.table()
    warn_of_refusals(rows)
    return rows


def evaluate(
    trees: Trees,
    truth: Columns,
    model: str | Sequence[str] | None = None,
    **options: Unpack[EvaluateOptions],
) -> Table:
    """Measure error, bias and coverage on trees whose parameters are known.

    Args:
        trees: As for `estimate`.
        truth: A table or its path, with a column for each parameter.
        model: The models to fit.
        **options: See `EvaluateOptions`.
    """
    fields: dict[str, Any] = {**options, "model": model}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        drawn = Figures(call, fields.pop("figures", None))
        fields |= {"figures_sink": drawn.sink, "figures_user": drawn.user}
        arguments = (table_of(call, truth), estimate_options(source, fields))
        scores = call.make("table", lib.phylonn_evaluate, source.reader(), *arguments)
        drawn.save()
    return Table._from_handle(scores)


def loglik(trees: Trees, model: str, at: Points, **options: Unpack[LoglikOptions]) -> Table:
    """Compute the exact log-likelihood: a row for each tree and point, with `loglik`.

    Args:
        trees: As for `estimate`.
        model: The name of a model.
        at: Every parameter by name. Arrays are broadcast into several points.
        **options: See `LoglikOptions`.
    """
    fields: dict[str, Any] = {**options, "model": model, "at": at}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        fields |= species_fields(source, fields)
        rows = stream(source, lib.phylonn_loglik_stream, call.options("loglik", **fields))
    warn_of_refusals(rows)
    return rows


def check(trees: Trees, **options: Unpack[CheckOptions]) -> Table:
    """Say of each tree whether it is "ok", "repaired" or "unusable". See `CheckOptions`."""
    fields: dict[str, Any] = {**options}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        return stream(source, lib.phylonn_check_stream, call.options("check", **fields))


def stats(trees: Trees, **options: Unpack[StatsOptions]) -> Table:
    """Compute 54 statistics of each tree's shape and timing. See `StatsOptions`."""
    fields: dict[str, Any] = {**options}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        rows = stream(source, lib.phylonn_stats_stream, call.options("stats", **fields))
    warn_of_refusals(rows)
    return rows


def read_trees(trees: Trees, **selection: Unpack[Selection]) -> list[Tree]:
    """Read Newick, NEXUS or RevBayes files, gzipped or not, or such text. See `Selection`."""
    with Call() as call:
        return trees_in(call, Source(call, trees, {**selection}).reader())


def devices() -> Table:
    """List the back ends, and why any is unavailable."""
    with Call() as call:
        return Table._from_handle(call.make("table", lib.phylonn_devices))
