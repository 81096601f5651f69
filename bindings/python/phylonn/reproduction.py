"""The studies of Qin et al. (2024)."""

from collections.abc import Sequence
from typing import Unpack

from ._call import Call, Running
from ._inputs import Path
from ._library import lib
from .table import Table


def reproduce(
    study: str,
    folder: Path,
    *,
    scale: float = 0.01,
    seed: int = 1,
    model: str | Sequence[str] | None = None,
    architecture: str | Sequence[str] | None = None,
    preset: str | None = None,
    trees: Path | None = None,
    **running: Unpack[Running],
) -> Table:
    """Repeat a study of Qin et al. (2024), at a scale of your choice.

    Args:
        study: "accuracy", "robustness", "optimizers", "rebalancing", "unseen", "correlations" or
            "empirical".
        folder: Finished steps and networks are kept here, and a later call goes on from them.
        scale: The share of the paper's numbers of trees, from 0.001 to 1.
        seed: Of all that is simulated and trained.
        model: Only these of the study's models.
        architecture: Train these in place of the paper's.
        preset: Their sizes: "compact" (default) or "paper".
        trees: For "empirical": a folder of tree files.
        **running: See `Running`.

    Returns:
        A row for each finding: `study`, `model`, `method`, `group`, `parameter`, `measure`,
        `trees`, `refused` and `value`.
    """
    with Call(**running) as call:
        options = call.options(
            "reproduce",
            scale=scale,
            seed=seed,
            model=model,
            architecture=architecture,
            preset=preset,
        )
        options.folder = call.path(folder)
        if trees is not None:
            options.trees = call.path(trees)
        return Table._from_handle(
            call.make("table", lib.phylonn_reproduce, call.text(study), options)
        )
