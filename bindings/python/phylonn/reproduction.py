"""The studies of Qin et al. (2024)."""

from typing import Any, Unpack

from ._call import split_running
from ._inputs import Path
from ._library import lib
from ._options import ReproduceOptions
from .table import Table


def reproduce(study: str, folder: Path, **options: Unpack[ReproduceOptions]) -> Table:
    """Repeat one of the studies of Qin et al. (2024), with as many trees as you choose.

    Args:
        study: "accuracy", "robustness", "optimizers", "rebalancing", "unseen", "correlations" or
            "empirical".
        folder: The folder in which finished steps and networks are kept. If the study is
            interrupted, a later call continues from them.
        **options: See `ReproduceOptions`.

    Returns:
        A table with a row for each finding. Its columns are `study`, `model`, `method`, `group`,
        `parameter`, `measure`, `trees`, `refused` and `value`.
    """
    fields: dict[str, Any] = {**options, "folder": folder}
    with split_running(fields) as call:
        settings = call.options("reproduce", **fields)
        findings = call.make("table", lib.phylonn_reproduce, call.text(study), settings)
    return Table._from_handle(findings)
