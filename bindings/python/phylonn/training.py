"""Training networks."""

import os
from typing import Any, Unpack

from ._call import Call, split_running, take_keywords
from ._figures import Figures
from ._inputs import Columns, Path, Source, Trees, table_of
from ._library import Pointer, ffi, lib
from ._options import Model, TrainOptions, TruthOptions
from ._settings import seed_or_fresh
from .errors import ArgumentError
from .estimator import Estimator
from .simulation import model_handle


def require_one_source(
    model: object, trees: object, truth: object, dataset: object, fields: dict[str, Any]
) -> None:
    """Raise an error unless the trees come from exactly one source."""
    simulates = model is not None and trees is None
    if simulates + (trees is not None) + (dataset is not None) != 1:
        raise ArgumentError(
            "give exactly one source of trees: a model to simulate from, trees with their truth, "
            "or a dataset"
        )
    if (trees is None) != (truth is None):
        raise ArgumentError(
            "give both trees and truth, which holds their true parameters, or neither"
        )
    unused = {"prior", "ranges", "age", "dependence", *(["tree"] if trees is None else [])}
    if not simulates and unused & set(fields):
        raise ArgumentError(
            f"the option {min(unused & set(fields))} applies only when the trees are simulated "
            "from a model"
        )


def own_trees(
    call: Call, name: object, trees: Trees, truth: Columns, fields: dict[str, Any]
) -> list[Pointer]:
    """Return the reader, the table and the options for trees from another simulator."""
    columns = take_keywords([*TruthOptions.__annotations__, "tree"], fields)
    columns["durations"] = columns.get("durations") or None
    options = call.options("truth", model=name, **columns)
    return [call.keep(Source(call, trees).reader()), table_of(call, truth), options]


def settle_checkpoint(call: Call, fields: dict[str, Any]) -> None:
    """Set the checkpoint's path and the seed. A resumed run keeps its seed unless given one."""
    if fields.get("checkpoint") is not None:
        path = fields["checkpoint"] = os.path.expanduser(fields["checkpoint"])
        if fields.get("resume") and fields.get("seed") is None and os.path.exists(path):
            seed = ffi.new("uint64_t *")
            call.run(lib.phylonn_checkpoint_seed, call.path(path), seed)
            fields["seed"] = seed[0]
    fields["seed"] = seed_or_fresh(fields.get("seed"))


def train(
    model: str | Model | None = None,
    *,
    trees: Trees | None = None,
    truth: Columns | None = None,
    dataset: Path | None = None,
    **options: Unpack[TrainOptions],
) -> Estimator:
    """Train a neural network to estimate parameters from trees.

    The network learns from trees whose true parameters are known. Give one source of those:
    `model`, or `trees` with `truth`, or `dataset`.

    Args:
        model: A model to simulate the trees from, as a name or as a `Model`.
        trees: Trees that another program simulated.
        truth: The true parameters of those trees, as for `evaluate`.
        dataset: The path of a file that `write_dataset` wrote.
        **options: See `TrainOptions`.

    Returns:
        The network, which you can pass to `estimate` as the option `network`.
    """
    fields: dict[str, Any] = {**options}
    figures = fields.pop("figures", None)
    require_one_source(model, trees, truth, dataset, fields)
    with split_running(fields) as call:
        settle_checkpoint(call, fields)
        drawn = Figures(call, figures)
        if trees is not None:
            function, source = lib.phylonn_train_trees, own_trees(call, model, trees, truth, fields)
        elif model is not None:
            function, source = lib.phylonn_train, [model_handle(call, model, fields)]
        elif dataset is not None:
            function, source = lib.phylonn_train_dataset, [call.path(dataset)]
        handle = call.make("estimator", function, *source, call.options("train", **fields))
        if figures is not None:
            call.run(lib.phylonn_estimator_figures, handle, drawn.user)
            drawn.save()
    return Estimator._wrap(handle)
