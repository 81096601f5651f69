"""Simulating trees at a fit, and fitting them again."""

from collections.abc import Sequence
from typing import Any, Unpack

from ._call import split_running
from ._figures import Figures
from ._inputs import Path, Source, Trees, species_fields
from ._library import lib
from ._settings import seed_or_fresh
from .analysis import CladeOptions, EstimateOptions, estimate_options, stream, warn_of_refusals
from .selection import split_selection
from .simulation import Model, model_handle
from .table import Gathered, Table, sink


class Bootstrap(Table):
    """What `bootstrap` gives.

    Attributes:
        replicates: The `estimate` for each `replicate` and `parameter`.
        figures: Their distributions, for each tree and model: `name`, `caption` and `svg`.
    """

    replicates: Table
    figures: Table


def bootstrap(
    trees: Trees,
    model: str | Sequence[str] | None = None,
    *,
    replicates: int = 1000,
    seed: int | None = None,
    simulator: Model | None = None,
    figures: Path | None = None,
    **options: Unpack[EstimateOptions],
) -> Bootstrap:
    """Simulate trees at each tree's estimate, and estimate again on each.

    That gives the estimator's spread there, which is not a posterior.

    Args:
        trees: As for `estimate`.
        model: As for `estimate`.
        replicates: The number of trees to simulate.
        seed: The default is a fresh one.
        simulator: The `Model` that `network` was trained on, if it is your own.
        figures: Write each figure to this folder, as SVG.
        **options: See `EstimateOptions`; all but `pool` and `species_range`.

    Returns:
        A row for each tree, model and parameter, with the `estimate`, and the replicates' `mean`,
        `sd`, `bias`, `median`, `lower` and `upper`.
    """
    if not isinstance(simulator, Model | None):
        raise TypeError(f"the simulator must be a Model, not {type(simulator).__name__}")
    fields: dict[str, Any] = {**options, "model": model}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        estimates, drawn = Gathered(call), Figures(call, figures)
        fields |= {"figures_sink": sink, "figures_user": drawn.user}
        settings = call.options(
            "bootstrap",
            estimate=estimate_options(source, fields),
            replicates=replicates,
            seed=seed_or_fresh(seed),
            simulator=simulator and model_handle(call, simulator, {}),
            replicates_sink=sink,
            replicates_user=estimates.user,
        )
        rows = Bootstrap(stream(source, lib.phylonn_bootstrap_stream, settings))
        drawn.save()
        rows.replicates, rows.figures = estimates.table(), drawn.table()
    warn_of_refusals(rows)
    return rows


def lrtest(
    trees: Trees,
    *,
    replicates: int = 1000,
    seed: int | None = None,
    alpha: float = 0.05,
    power: bool = True,
    dependence: str | None = None,
    **options: Unpack[CladeOptions],
) -> Table:
    """Test "ddd" against "bd" by a bootstrap likelihood ratio (Etienne, Pigot, Phillimore 2016).

    Args:
        trees: As for `estimate`.
        replicates: Trees to simulate from each of the two fitted models.
        seed: The default is a fresh one.
        alpha: The level that `critical` and `power` are for.
        power: False leaves it out, which halves the time.
        dependence: The form of "ddd", such as "speciation-power".
        **options: See `CladeOptions`. The `budget` is that of each fit.

    Returns:
        A row for each tree, with `loglik_bd`, `loglik_ddd`, their difference `statistic`,
        `p_value`, `critical` and `power`.
    """
    fields: dict[str, Any] = {**options, "replicates": replicates, "seed": seed_or_fresh(seed)}
    fields |= {"alpha": alpha, "no_power": not power, "dependence": dependence}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        fields |= species_fields(source, fields)
        rows = stream(source, lib.phylonn_lrtest_stream, call.options("lrtest", **fields))
    warn_of_refusals(rows)
    return rows
