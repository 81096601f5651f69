"""Simulating trees, from a built-in model or from the user's own."""

import dataclasses
from typing import Any, NamedTuple, Unpack

import numpy as np

from ._call import Call, callback, split_running
from ._inputs import Source, trees_in
from ._library import Pointer, decode, ffi, lib
from ._options import Model, SimulateOptions
from ._settings import seed_or_fresh
from .errors import ArgumentError, LimitError
from .table import Table
from .tree import Tree


class _TreesAndTruth(NamedTuple):
    trees: list[Tree]
    truth: Table


class Simulation(_TreesAndTruth):
    """Simulated trees, and the parameters that they were simulated with.

    It unpacks as `trees, truth`. The other two attributes are None unless the model is "uniform",
    "jumps", "drift", "independent" or "dependent".

    Attributes:
        trees: The trees.
        truth: A row for each tree, with its `model`, `tips`, `species` and parameters.
        tips: A row for each `tip` of each `tree`, with its true `lambda`, `mu` and `state`.
        shifts: A row for each true jump in the rates, with its `tree`, `branch`, `tips`, `age` and
            `ratio`.
    """

    tips: Table | None = None
    shifts: Table | None = None


@callback("phylonn_simulator")
def run_simulator(
    ctx: Pointer, user: Pointer, values: Pointer, age: float, seed: int, out: Pointer
) -> int:
    """Call the user's function, and hand the library a copy of its tree."""
    model, names = ffi.from_handle(user)
    parameters = {name: values[i] for i, name in enumerate(names)}
    try:
        given = model.simulator(parameters, age, np.random.default_rng(seed))
    except LimitError:
        return int(lib.PHYLONN_ERR_LIMIT)
    if given is None:
        return int(lib.PHYLONN_OK)
    with Call() as call:
        trees = trees_in(call, Source(call, given).reader())
    if len(trees) != 1:
        raise ArgumentError(f"the simulator must return one tree, but it returned {len(trees)}")
    return int(lib.phylonn_tree_copy(ctx, trees[0]._handle, out))


def model_handle(call: Call, model: str | Model, fields: dict[str, Any]) -> Pointer:
    """Return the library's handle for a model.

    For a built-in model, this takes `dependence` out of `fields`. For a user's model, it puts the
    model's `age` into `fields`, unless they have one.
    """
    if not isinstance(model, Model):
        names = (call.text(model), call.text(fields.pop("dependence", None)))
        return call.keep(call.make("model", lib.phylonn_model_create, *names))
    parameters: list[str] = []
    settings = {field.name: getattr(model, field.name) for field in dataclasses.fields(Model)}
    settings |= {"rates": model.rates or (), "durations": model.durations or None}
    del settings["simulator"]
    user = ffi.new_handle((model, parameters))
    options = call.options("model", **settings, simulate=run_simulator, user=user)
    handle = call.keep(call.make("model", lib.phylonn_model_define, options))
    count = lib.phylonn_model_parameters(handle)
    parameters += (decode(lib.phylonn_model_parameter(handle, i)) for i in range(count))
    if fields.get("age") is None:
        fields["age"] = model.age
    return handle


def simulate_arguments(call: Call, model: str | Model, fields: dict[str, Any]) -> list[Pointer]:
    """Return the C model and options for keywords of `SimulateOptions`."""
    handle = model_handle(call, model, fields)
    fields["seed"] = seed_or_fresh(fields.get("seed"))
    return [handle, call.options("simulate", **fields)]


def simulate(
    model: str | Model, count: int | None = None, **options: Unpack[SimulateOptions]
) -> Simulation:
    """Simulate trees in which both crown lineages survive.

    Args:
        model: The name of a model, or a `Model`.
        count: The number of trees.
        **options: See `SimulateOptions`.

    Example:
        >>> trees, truth = simulate("ddd", 100, at={"lambda": 0.8, "mu": 0.1, "K": 40}, seed=1)
    """
    fields: dict[str, Any] = {**options, "count": count}
    with split_running(fields) as call:
        dataset = call.make(
            "dataset", lib.phylonn_simulate, *simulate_arguments(call, model, fields)
        )
    handles = lib.phylonn_dataset_trees(dataset)
    trees = [Tree._wrap(handles[i], dataset) for i in range(lib.phylonn_dataset_count(dataset))]
    result = Simulation(trees, Table._from_handle(lib.phylonn_dataset_truth(dataset)))
    if tips := lib.phylonn_dataset_tips(dataset):
        result.tips = Table._from_handle(tips)
        result.shifts = Table._from_handle(lib.phylonn_dataset_shifts(dataset))
    return result
