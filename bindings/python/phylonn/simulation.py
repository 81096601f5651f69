"""Simulating trees, from our models or from the user's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

import numpy as np

from ._call import Call, Running, callback, split_running
from ._inputs import Source, trees_in
from ._library import Pointer, decode, ffi, lib
from ._settings import Point, Ranges, point_text, ranges_text, seed_or_fresh
from .errors import ArgumentError, LimitError
from .table import Table
from .tree import Tree


@dataclass(frozen=True)
class Model:
    """A model of your own, to `simulate` from and `train` on. No likelihood is needed.

    Attributes:
        simulator: Called as `simulator(parameters, age, rng)`, with a dict and a NumPy generator
            from which it must draw. It gives a tree of that crown age, in any form; or None if a
            crown lineage died out, and is then called again. It raises `LimitError` to have other
            parameters drawn. Branching times alone are given a random shape.
        ranges: The parameters and their uniform priors, as {"birth": (0.1, 2, "log")}.
        rates: The names of those that are per unit of time.
        durations: And of those that are times.
        name: For the `model` column.
        age: The crown age, in the unit of `ranges`.
        min_tips: A smaller tree is drawn again.
        max_tips: So is a larger one.
        tree: "extant", or "complete" if the trees have extinct tips.
    """

    simulator: Callable[[dict[str, float], float, np.random.Generator], object]
    ranges: Ranges
    rates: Sequence[str]
    durations: Sequence[str] = ()
    name: str = "custom"
    age: float = 10
    min_tips: int = 5
    max_tips: int = 10000
    tree: str = "extant"


class Simulation(NamedTuple):
    """Trees, and a row for each: `tree`, `model`, `tips`, `species` and the parameters."""

    trees: list[Tree]
    truth: Table


class PriorOptions(Running, total=False):
    """Keywords that say which trees a model gives.

    Attributes:
        prior: "wide" (default) or "paper".
        ranges: In place of the prior's, as {"K": (10, 500, "log"), "turnover": (0, 0.5)}.
        age: The crown age, in the unit of the rates (10).
        tree: "extant" or "complete"; for "pbd" also "lineage" or "species".
        dependence: The form of "ddd", such as "speciation-power".
        seed: The same seed gives the same result, in R and from the command too. The default is a
            fresh one.
    """

    prior: str
    ranges: Ranges
    age: float
    tree: str
    dependence: str
    seed: int | None


class SimulateOptions(PriorOptions, total=False):
    """Further keywords of `simulate`.

    Attributes:
        at: Fixed parameters, as {"lambda": 0.8, "mu": 0.1}. Alone, it must name them all.
        sampling: Keep this share of the living species.
        representative: Of a "pbd" species: "random" (default), "oldest" or "youngest".
    """

    at: Point
    sampling: float
    representative: str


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
        raise ArgumentError(f"the simulator gave {len(trees)} trees, not one")
    return int(lib.phylonn_tree_copy(ctx, trees[0]._handle, out))


def model_handle(call: Call, model: str | Model, fields: dict[str, Any]) -> Pointer:
    """Give the C model, and put the keywords of `PriorOptions` as its structs take them."""
    fields |= {"ranges": ranges_text(fields.get("ranges"))}
    if not isinstance(model, Model):
        names = (call.text(model), call.text(fields.pop("dependence", None)))
        return call.keep(call.make("model", lib.phylonn_model_create, *names))
    parameters: list[str] = []
    options = call.options(
        "model",
        **{name: getattr(model, name) for name in ("name", "age", "min_tips", "max_tips", "tree")},
        ranges=ranges_text(model.ranges),
        rates=model.rates or "none",
        durations=model.durations or None,
        simulate=run_simulator,
        user=ffi.new_handle((model, parameters)),
    )
    handle = call.keep(call.make("model", lib.phylonn_model_define, options))
    count = lib.phylonn_model_parameters(handle)
    parameters += (decode(lib.phylonn_model_parameter(handle, i)) for i in range(count))
    fields.setdefault("age", model.age)
    return handle


def simulate_arguments(call: Call, model: str | Model, fields: dict[str, Any]) -> list[Pointer]:
    """Give the C model and options for keywords of `SimulateOptions`."""
    handle = model_handle(call, model, fields)
    fields |= {"at": point_text(fields.get("at")), "seed": seed_or_fresh(fields.get("seed"))}
    return [handle, call.options("simulate", **fields)]


def simulate(model: str | Model, count: int = 1, **options: Unpack[SimulateOptions]) -> Simulation:
    """Simulate trees in which both crown lineages survive.

    Args:
        model: "bd", "tdbd", "ddd", "pbd", "mixed" (each tree from one of those), or a `Model`.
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
    return Simulation(trees, Table._from_handle(lib.phylonn_dataset_truth(dataset)))
