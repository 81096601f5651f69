"""The bootstrap and the likelihood-ratio test, which simulate trees from a fitted model."""

from collections.abc import Sequence
from typing import Any, ClassVar, Unpack

from ._call import split_running, split_selection, take_fields
from ._figures import Figures
from ._inputs import Source, Trees, species_fields
from ._library import lib
from ._options import BootstrapOptions, LrtestOptions, Model
from ._settings import seed_or_fresh
from .analysis import estimate_options, stream, warn_of_refusals
from .result import Result
from .simulation import model_handle
from .table import Gathered, Table, sink


class Bootstrap(Result):
    """The result of `bootstrap`.

    Attributes:
        replicates: The estimates from the simulated trees. It has a row for each `replicate` and
            `parameter`.
        figures: A figure of those estimates for each tree and model, with its `name`, its
            `caption` and its `svg`. It is empty in the rows that `where` selects.
    """

    replicates: Table = Table()
    figures: Table = Table()

    _columns = ("model", "parameter", "estimate", "bias", "sd", "lower", "upper", "replicates")
    _legend = (
        "The columns from bias to upper describe the estimates from the simulated trees. They show "
        "how the estimate would vary if it were the truth, and they are not a posterior."
    )
    _attached: ClassVar = {"replicates": ("model", "parameter")}


class RatioTest(Result):
    """The result of `lrtest`.

    Attributes:
        replicates: A row for each simulated tree, with the `model` that it was simulated from, and
            its `statistic`.
    """

    replicates: Table = Table()

    _columns = (
        "loglik_bd",
        "loglik_ddd",
        "statistic",
        "critical",
        "p_value",
        "power",
        "replicates",
    )
    _legend = (
        "The statistic is the gain in log-likelihood of diversity dependence (ddd) over constant "
        "rates (bd). Constant rates are rejected if it is above the critical value."
    )
    _attached: ClassVar = {"replicates": ()}


def bootstrap(
    trees: Trees, model: str | Sequence[str] | None = None, **options: Unpack[BootstrapOptions]
) -> Bootstrap:
    """Run a parametric bootstrap, to see how much the estimates would vary by chance.

    Trees are simulated at the real tree's estimates, and the parameters are estimated again from
    each of them. Each simulated tree is called a replicate. The spread of their estimates is not a
    posterior distribution.

    Args:
        trees: One dated tree or many, in any form that `estimate` takes.
        model: The name of a model to fit, or a list of names.
        **options: See `BootstrapOptions`. A bootstrap cannot use `pool` or `species_range`.

    Returns:
        A table with a row for each tree, model and parameter. The column `estimate` is from the
        real tree. The columns `mean`, `sd`, `bias`, `median`, `lower` and `upper` describe the
        estimates from the replicates.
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
    """Test whether diversity dependence ("ddd") fits a tree better than constant rates ("bd").

    This is the bootstrap likelihood-ratio test of Etienne, Pigot and Phillimore (2016). Its p-value
    comes from trees that are simulated under constant rates.

    Args:
        trees: One dated tree or many, in any form that `estimate` takes.
        **options: See `LrtestOptions`.

    Returns:
        A table with a row for each tree. Its `statistic` is `loglik_ddd` minus `loglik_bd`.
        Constant rates are rejected if the statistic is above `critical`, and `p_value` is then
        small. The `power` is the chance of that rejection if the fitted "ddd" is true.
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
