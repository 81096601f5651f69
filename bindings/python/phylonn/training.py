"""Training networks."""

import os
from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from ._call import Call, split_running
from ._figures import Figures
from ._inputs import Columns, Path, Source, Trees, table_of
from ._library import Pointer, ffi, lib
from ._settings import seed_or_fresh
from .errors import ArgumentError
from .estimator import Estimator
from .simulation import Model, PriorOptions, model_handle


class TruthOptions(TypedDict, total=False):
    """Keywords that say how to read the true parameters of your own trees.

    Attributes:
        parameters: The columns to estimate. The default is all that hold numbers.
        rates: Those that are per unit of time; empty if none is.
        durations: Those that are times.
        tolerance: As for `check`.
    """

    parameters: Sequence[str]
    rates: Sequence[str]
    durations: Sequence[str]
    tolerance: float


class TrainOptions(PriorOptions, TruthOptions, total=False):
    """Further keywords of `train`. They are the options of the command `phylonn train`.

    Attributes:
        count: Trees to simulate, or to draw from those given.
        architecture: "ltt" (default), "gnn", "dnn", "lstm", "stack", or a "bag-" or "boost-".
        checkpoint: A file that is written after each epoch, and left for you to delete.
        resume: Go on from it, with the same options.
        scale_free: A network for your own model, or your own ranges of rates, refuses crown ages
            that it was not trained on. True declares that the model has no time scale of its own.
            The prior then scales with the tree: at half the age, it expects rates twice as high.
    """

    count: int
    architecture: str
    preset: str
    head: str
    epochs: int
    patience: int
    batch: int
    learning_rate: float
    weight_decay: float
    schedule: str
    checkpoint: Path
    resume: bool
    width: int
    depth: int
    gnn_width: int
    gnn_depth: int
    dnn_width: int
    dnn_depth: int
    lstm_width: int
    lstm_depth: int
    readout_width: int
    dropout: float
    pooling_ratio: float
    link_weight: float
    entropy_weight: float
    huber_delta: float
    components: int
    scale_free: bool


def require_one_source(
    model: object, trees: object, truth: object, dataset: object, fields: dict[str, Any]
) -> None:
    """Check where the trees are to come from."""
    simulates = model is not None and trees is None
    if simulates + (trees is not None) + (dataset is not None) != 1:
        raise ArgumentError("give a model, or trees with their truth, or a dataset, and only one")
    if (trees is None) != (truth is None):
        raise ArgumentError("trees and truth go together")
    unused = {"prior", "ranges", "age", "dependence", *(["tree"] if trees is None else [])}
    if not simulates and unused & set(fields):
        raise ArgumentError(f"{min(unused & set(fields))} is only for trees that are simulated")


def own_trees(
    call: Call, name: object, trees: Trees, truth: Columns, fields: dict[str, Any]
) -> list[Pointer]:
    """Give the reader, the table and the options for trees from another simulator."""
    columns = {key: fields.pop(key, None) for key in [*TruthOptions.__annotations__, "tree"]}
    if columns["rates"] is not None:
        columns["rates"] = columns["rates"] or "none"
    columns["durations"] = columns["durations"] or None
    options = call.options("truth", model=name, **columns)
    return [call.keep(Source(call, trees).reader()), table_of(call, truth), options]


def settle_checkpoint(call: Call, fields: dict[str, Any]) -> None:
    """Resume with the checkpoint's own seed, unless one is given."""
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
    figures: Path | None = None,
    **options: Unpack[TrainOptions],
) -> Estimator:
    """Train a network on a model's simulations, on trees of your own, or on a dataset file.

    Args:
        model: "bd", "tdbd", "ddd", "pbd", "mixed" (for a classifier of those four), or a `Model`.
            Beside `trees`, a name for their model.
        trees: Trees from any simulator.
        truth: Their parameters, as for `evaluate`.
        dataset: A file from `write_dataset`.
        figures: Write the figure of the losses to this folder, as SVG.
        **options: See `TrainOptions`.
    """
    fields: dict[str, Any] = {**options}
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
