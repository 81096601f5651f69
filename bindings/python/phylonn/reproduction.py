"""The studies of Qin et al. (2024)."""

from typing import Any, Unpack

from ._call import split_running
from ._inputs import Path
from ._library import lib
from ._options import ReproduceOptions
from .table import Table


def reproduce(study: str, folder: Path, **options: Unpack[ReproduceOptions]) -> Table:
    """Repeat a study of Qin et al. (2024), at a scale of your choice.

    Args:
        study: "accuracy", "robustness", "optimizers", "rebalancing", "unseen", "correlations" or
            "empirical".
        folder: Finished steps and networks are kept here, and a later call goes on from them.
        **options: See `ReproduceOptions`.

    Returns:
        A row for each finding: `study`, `model`, `method`, `group`, `parameter`, `measure`,
        `trees`, `refused` and `value`.
    """
    fields: dict[str, Any] = {**options, "folder": folder}
    with split_running(fields) as call:
        settings = call.options("reproduce", **fields)
        findings = call.make("table", lib.phylonn_reproduce, call.text(study), settings)
    return Table._from_handle(findings)
