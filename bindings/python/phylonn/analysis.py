"""From trees to estimates, likelihoods and statistics.

Wherever `trees` is asked for, it may be a path, Newick or NEXUS text, a `Tree`, a tree of DendroPy,
ete3 or Biopython, an array of branching times, or any iterable of those. A mapping of them names
the trees by its keys. A tree's name, from there or from its source, is in each result's `name`.
"""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ._call import Call, split_running
from ._figures import Figures
from ._inputs import (
    Columns,
    Path,
    Source,
    Trees,
    species_fields,
    species_or_range_fields,
    table_of,
    trees_in,
)
from ._library import Pointer, lib
from ._settings import Point, Points, Ranges, point_text, points_text, ranges_text
from .errors import RefusedWarning
from .estimator import Estimator
from .selection import Selection, SelectOptions, split_selection
from .table import Gathered, Table, sink
from .tree import Tree


class CladeOptions(SelectOptions, total=False):
    """Keywords of every call that fits a model, beside those of `Selection` and `Running`.

    Attributes:
        species: The clade's living species, in the tree or not: one count; one for each file, or
            for each tree, those that `burnin` and `thin` pass over included; a mapping or a Series
            from the trees' names or files to counts; or a table or its path with `species` keyed by
            `name`, `file` or `tree`. A name that matches no tree is an error. Without `species` or
            `sampling`, each tree is taken as complete.
        sampling: The share of the species that is in the tree.
        budget: Refuse at once what would take more seconds than this (600).
        tolerance: Tips that miss the present by this share of the crown age are aligned (0.001).
    """

    species: int | ArrayLike | Columns | None
    sampling: float | None
    budget: float
    tolerance: float


class LikelihoodOptions(CladeOptions, total=False):
    """Further keywords of `loglik`, `estimate`, `evaluate` and `bootstrap`.

    Attributes:
        dependence: The form of "ddd", such as "speciation-power".
        condition: What the likelihood is given: "survival" (default), "size" or "none".
        start: "crown" (default) or "stem".
        density: Of the branching "times" (default) or of the "tree".
    """

    dependence: str
    condition: str
    start: str
    density: str


class EstimateOptions(LikelihoodOptions, total=False):
    """Further keywords of `estimate`, `evaluate` and `bootstrap`.

    Attributes:
        method: "nn", "exact" or "mle". The default is "nn", and "exact" where that cannot answer.
        prior: "wide" (default) or "paper".
        level: Of the intervals (0.95).
        network: An `Estimator`, or a weight file, in place of the bundled networks.
        architecture: Of a bundled network: "ltt" (default) or "boost-bt".
        fix: For "exact" and "mle": parameters to hold, as {"mu": 0}.
        ranges: For "exact": ranges in place of the prior's, as {"K": (10, 500, "log")}.
        samples: For "exact": the effective draws wanted, and the number returned.
        initial: For "mle": start here alone.
        optimizer: For "mle": "bobyqa" (default), "simplex", "subplex" or "evolutionary".
        intervals: For "mle": False gives the maximum alone, several times faster.
        pool: For `estimate`, but not "mle": the trees of each file are a posterior sample, and get
            one answer, whose `tree` is missing.
        species_range: Likewise; in place of `species`, as (80, 120): any count in it is as likely.
    """

    method: str
    prior: str
    level: float
    network: Estimator | Path
    architecture: str
    fix: Point
    ranges: Ranges
    samples: int
    initial: Point
    optimizer: str
    intervals: bool
    pool: bool
    species_range: tuple[int, int] | None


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
    fields |= {name: point_text(fields.get(name)) for name in ("fix", "initial")}
    fields["ranges"] = ranges_text(fields.get("ranges"))
    fields["no_intervals"] = not fields.pop("intervals", True)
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
        model: Any of "bd", "tdbd", "ddd" and "pbd". The default is "bd" and "ddd".
        **options: See `EstimateOptions`; above all, give `species` if you know it.

    Returns:
        A row for each tree, model and parameter, with `estimate`, `lower` and `upper`. Rates are
        per lineage and per unit of branch length. Read `status` and `note` before the numbers.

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
    *,
    figures: Path | None = None,
    **options: Unpack[EstimateOptions],
) -> Table:
    """Measure error, bias and coverage on trees whose parameters are known.

    Args:
        trees: As for `estimate`.
        truth: A table or its path, with a column for each parameter. A `tree` column gives each
            row's position in its `file`, or in `trees`. Without one, rows are matched by their
            `name` if that is a tree's, and otherwise taken in order. Its `model` and `species`
            stand in for those arguments.
        model: As for `estimate`.
        figures: Write figures of the errors and the coverage to this folder, as SVG.
        **options: See `EstimateOptions`.
    """
    fields: dict[str, Any] = {**options, "model": model}
    with split_running(fields) as call:
        source, drawn = Source(call, trees, split_selection(fields)), Figures(call, figures)
        fields |= {"figures_sink": drawn.sink, "figures_user": drawn.user}
        arguments = (table_of(call, truth), estimate_options(source, fields))
        scores = call.make("table", lib.phylonn_evaluate, source.reader(), *arguments)
        drawn.save()
    return Table._from_handle(scores)


def loglik(trees: Trees, model: str, at: Points, **options: Unpack[LikelihoodOptions]) -> Table:
    """Compute the exact log-likelihood: a row for each tree and point, with `loglik`.

    Args:
        trees: As for `estimate`.
        model: "bd", "tdbd", "ddd" or "pbd".
        at: Every parameter by name, as {"lambda": 1, "mu": 0.2}. Arrays are broadcast into several
            points, and a list of such mappings will do too.
        **options: See `LikelihoodOptions`.
    """
    fields: dict[str, Any] = {**options, "model": model, "at": points_text(at)}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        fields |= species_fields(source, fields)
        rows = stream(source, lib.phylonn_loglik_stream, call.options("loglik", **fields))
    warn_of_refusals(rows)
    return rows


def check(
    trees: Trees, *, tolerance: float | None = None, **options: Unpack[SelectOptions]
) -> Table:
    """Say of each tree whether it is "ok", "repaired" or "unusable", and why."""
    fields: dict[str, Any] = {**options, "tolerance": tolerance}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        return stream(source, lib.phylonn_check_stream, call.options("check", **fields))


def stats(
    trees: Trees,
    *,
    only: Sequence[str] | None = None,
    skip: Sequence[str] | None = None,
    tolerance: float | None = None,
    **options: Unpack[SelectOptions],
) -> Table:
    """Compute 54 statistics of each tree's shape and timing, or `only` some, or all but `skip`."""
    fields: dict[str, Any] = {**options, "only": only, "skip": skip, "tolerance": tolerance}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        rows = stream(source, lib.phylonn_stats_stream, call.options("stats", **fields))
    warn_of_refusals(rows)
    return rows


def read_trees(trees: Trees, **selection: Unpack[Selection]) -> list[Tree]:
    """Read Newick, NEXUS or RevBayes files, gzipped or not, or such text. See `Selection`."""
    with Call() as call:
        fields: dict[str, Any] = {**selection}
        chosen = split_selection(fields) | fields  # the struct refuses any other keyword
        return trees_in(call, Source(call, trees, chosen).reader())


def devices() -> Table:
    """List the back ends, and why any is unavailable."""
    with Call() as call:
        return Table._from_handle(call.make("table", lib.phylonn_devices))
