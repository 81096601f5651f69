"""Estimates, likelihoods and statistics of trees."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Unpack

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
from ._lineage_inputs import lineage_tables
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
from .result import Result
from .table import Gathered, Table, TableWithFigures, sink
from .tree import Tree


class Estimates(Result):
    """The result of `estimate`.

    Attributes:
        samples: The draws from the posterior, if you asked for any with the option `samples`.
    """

    samples: Table | None = None

    _columns = ("model", "method", "parameter", "estimate", "lower", "upper", "aic", "branch")
    _legend = "The columns lower and upper are the ends of the estimate's interval."
    _attached: ClassVar = {"samples": ("model",)}


def estimate_options(source: Source, fields: dict[str, Any]) -> Pointer:
    """Return the library's options for the keywords of `EstimateOptions`."""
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
    """Warn if any tree was refused, so that its missing numbers are noticed."""
    statuses = table["status"]
    rows = np.flatnonzero(
        (statuses == "failed") | (statuses == "out_of_range") | (statuses == "unusable")
    )
    if len(rows):
        name, note = table["name"][rows[0]], table["note"][rows[0]]
        cause = note if name is None else f"{name}: {note}"
        message = (
            f"{len(rows)} of {table.rows} rows have no numbers, and their notes say why. "
            f"The first is this: {cause}"
        )
        warnings.warn(message, RefusedWarning, stacklevel=3)


def estimate(
    trees: Trees, model: str | Sequence[str] | None = None, **options: Unpack[EstimateOptions]
) -> Estimates:
    """Estimate the rates of speciation and extinction, and any limit to diversity.

    Args:
        trees: One dated tree, or many. A tree may be the path of a file, Newick or NEXUS text, a
            `Tree`, a tree from DendroPy, ete3 or Biopython, or an array of branching times. Give
            several trees as a list. If you give them as a dict, its keys become their names, which
            are in the result's column `name`.
        model: The name of a model to fit, or a list of names.
        **options: See `EstimateOptions`. The most important is `species`, the number of living
            species in the clade. Without it, the tree is assumed to be complete.

    Returns:
        A table with a row for each tree, model and parameter. The columns `lower` and `upper` are
        the ends of the interval around `estimate`. Rates are per lineage and per unit of branch
        length. Read a row's `status` and `note` before its numbers. The first row of each tree has
        a `verdict`, which says which models fit.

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
) -> TableWithFigures:
    """Measure how accurate the estimates are, on trees whose true parameters are known.

    Args:
        trees: The trees, which are usually simulated, in any form that `estimate` takes.
        truth: The true parameters, with a row for each tree and a column for each parameter. It may
            be a table, a data frame or the path of a file.
        model: The name of a model to fit, or a list of names.
        **options: See `EvaluateOptions`.

    Returns:
        A table with a row for each model, parameter and group of trees. The column `mae` is the
        mean absolute error, and `bias` is the mean of the estimate minus the truth. The column
        `coverage` is the share of the trees whose interval holds the truth.
    """
    fields: dict[str, Any] = {**options, "model": model}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        drawn = Figures(call, fields.pop("figures", None))
        fields |= {"figures_sink": drawn.sink, "figures_user": drawn.user}
        arguments = (table_of(call, truth), estimate_options(source, fields))
        scores = call.make("table", lib.phylonn_evaluate, source.reader(), *arguments)
        drawn.save()
        rows = TableWithFigures._from_handle(scores)
        rows.figures = drawn.table()
    return rows


def loglik(trees: Trees, model: str, at: Points, **options: Unpack[LoglikOptions]) -> Table:
    """Compute the log-likelihood of each tree, at values of the parameters that you choose.

    Args:
        trees: One dated tree or many, in any form that `estimate` takes.
        model: The name of a model. Under "states", give the tips' states in the option `traits`.
        at: The value of every parameter, as in `{"lambda": 0.3, "mu": 0.1}`. To get several
            likelihoods, give arrays of values. They are combined by NumPy's rules of broadcasting.
        **options: See `LoglikOptions`.

    Returns:
        A table with a row for each tree and each set of values. The result is in the column
        `loglik`.
    """
    fields: dict[str, Any] = {**options, "model": model, "at": at}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        fields |= species_fields(source, fields) | lineage_tables(call, fields)
        rows = stream(source, lib.phylonn_loglik_stream, call.options("loglik", **fields))
    warn_of_refusals(rows)
    return rows


def check(trees: Trees, **options: Unpack[CheckOptions]) -> Table:
    """Check whether each tree can be analysed. See `CheckOptions`.

    Returns:
        A table with a row for each tree. Its `status` is "ok", "repaired" or "unusable", and its
        `note` says what was found.
    """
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
    """Return a list of the trees in files or in text. See `Selection` for the options.

    The formats are Newick, NEXUS and the tree logs of RevBayes. A file may be compressed by gzip.
    """
    with Call() as call:
        return trees_in(call, Source(call, trees, {**selection}).reader())


def devices() -> Table:
    """List the devices that networks can run on, and say why any of them is unavailable."""
    with Call() as call:
        return Table._from_handle(call.make("table", lib.phylonn_devices))
