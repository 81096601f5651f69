"""Simulating trees at a fit, and fitting them again."""

from collections.abc import Sequence
from typing import Any, Unpack

from ._call import split_running, split_selection, take_fields
from ._figures import Figures
from ._inputs import Source, Trees, species_fields
from ._library import lib
from ._options import BootstrapOptions, LrtestOptions, Model
from ._settings import seed_or_fresh
from .analysis import estimate_options, stream, warn_of_refusals
from .simulation import model_handle
from .table import Gathered, Table, sink


class Bootstrap(Table):
    """What `bootstrap` gives.

    Attributes:
        replicates: The `estimate` for each `replicate` and `parameter`.
        figures: Their distributions, for each tree and model: `name`, `caption` and `svg`.
    """

    replicates: Table
    figures: Table


class RatioTest(Table):
    """What `lrtest` gives.

    Attributes:
        replicates: The `statistic` of each simulated tree, and the `model` that it came from.
    """

    replicates: Table


def bootstrap(
    trees: Trees, model: str | Sequence[str] | None = None, **options: Unpack[BootstrapOptions]
) -> Bootstrap:
    """Simulate trees at each tree's estimate, and estimate again on each.

    That gives the estimator's spread there, which is not a posterior.

    Args:
        trees: As for `estimate`.
        model: The models to fit.
        **options: See `BootstrapOptions`; all but `pool` and `species_range`.

    Returns:
        A row for each tree, model and parameter, with the `estimate`, and the replicates' `mean`,
        `sd`, `bias`, `median`, `lower` and `upper`.
    """
    simulator = options.get("simulator")
    if not isinstance(simulator, Model | None):
        raise TypeError(f"the simulator must be a Model, not {type(simulator).__name__}")
    fields: dict[str, Any] = {**options, "model": model}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        estimates, drawn = Gathered(call), Figures(call, fields.pop("figures", None))
        resampling = take_fields("bootstrap", fields)
        fields |= {"figures_sink": sink, "figures_user": drawn.user}
        resampling |= {
            "estimate": estimate_options(source, fields),
            "seed": seed_or_fresh(options.get("seed")),
            "simulator": simulator and model_handle(call, simulator, {}),
            "replicates_sink": sink,
            "replicates_user": estimates.user,
        }
        settings = call.options("bootstrap", **resampling)
        rows = Bootstrap(stream(source, lib.phylonn_bootstrap_stream, settings))
        drawn.save()
        rows.replicates, rows.figures = estimates.table(), drawn.table()
    warn_of_refusals(rows)
    return rows


def lrtest(trees: Trees, **options: Unpack[LrtestOptions]) -> RatioTest:
    """Test "ddd" against "bd" by a bootstrap likelihood ratio (Etienne, Pigot, Phillimore 2016).

    Args:
        trees: As for `estimate`.
        **options: See `LrtestOptions`.

    Returns:
        A row for each tree, with `loglik_bd`, `loglik_ddd`, their difference `statistic`,
        `p_value`, `critical` and `power`.
    """
    fields: dict[str, Any] = {**options, "seed": seed_or_fresh(options.get("seed"))}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        statistics = Gathered(call)
        fields |= species_fields(source, fields)
        fields |= {"replicates_sink": sink, "replicates_user": statistics.user}
        settings = call.options("lrtest", **fields)
        rows = RatioTest(stream(source, lib.phylonn_lrtest_stream, settings))
        rows.replicates = statistics.table()
    warn_of_refusals(rows)
    return rows
