"""Dataset files, which store simulated trees so that several networks can be trained on them."""

from typing import Any, Unpack

from ._call import Call, split_running, take_fields
from ._inputs import Columns, Path, Trees, trees_in
from ._library import ffi, lib
from ._options import DatasetOptions, Model, Running
from ._settings import seed_or_fresh
from .simulation import Simulation, simulate_arguments
from .table import Gathered, Table, sink
from .training import own_trees, require_one_source


def write_dataset(
    path: Path,
    model: str | Model | None = None,
    *,
    trees: Trees | None = None,
    truth: Columns | None = None,
    dataset: Path | None = None,
    **options: Unpack[DatasetOptions],
) -> None:
    """Write a dataset file, which holds trees and their true parameters for `train`.

    The trees come from one of three sources, as they do for `train`.

    Args:
        path: The file to write.
        model: A model to simulate the trees from, as a name or as a `Model`.
        trees: Trees that another program simulated.
        truth: The true parameters of those trees.
        dataset: Another dataset file, to select trees from.
        **options: See `DatasetOptions`.
    """
    fields: dict[str, Any] = {**options}
    require_one_source(model, trees, truth, dataset, fields)
    with split_running(fields) as call:
        seed = seed_or_fresh(fields.pop("seed", None))
        chosen = take_fields("dataset", fields)
        output = call.to_file(path)
        if chosen.get("rest"):
            chosen["rest"] = call.to_file(chosen["rest"])
        if trees is not None:
            function, source = (
                lib.phylonn_dataset_import,
                own_trees(call, model, trees, truth, fields),
            )
        elif model is not None:
            source = simulate_arguments(call, model, fields | {"seed": seed})
            function, fields = lib.phylonn_dataset_simulate, {}
        elif dataset is not None:
            function, source = lib.phylonn_dataset_select, [call.path(dataset)]
        call.run(function, *source, call.options("dataset", seed=seed, **chosen, **fields), output)
        for written in reversed(call.outputs):
            call.run(lib.phylonn_output_commit, written)


def read_dataset(path: Path, **running: Unpack[Running]) -> Simulation:
    """Return the trees of a dataset file, with ages to 7 digits, and their parameters."""
    with Call(**running) as call:
        truth, name = Gathered(call), call.path(path)
        data = call.to_memory(
            lambda out: call.run(lib.phylonn_dataset_export, name, out, sink, truth.user)
        )
        reader = call.make("reader", lib.phylonn_reader_open_text, ffi.from_buffer(data), len(data))
        return Simulation(trees_in(call, reader) if data else [], truth.table())


def describe_dataset(path: Path, **running: Unpack[Running]) -> dict[str, str]:
    """Check a dataset file for damage, and return a dict that says what it holds."""
    with Call(**running) as call:
        rows = Table._from_handle(call.make("table", lib.phylonn_dataset_describe, call.path(path)))
    return dict(zip(rows["property"], rows["value"], strict=True))
