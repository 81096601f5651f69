"""Which model fits best and whether any fits, as a table or as a page."""

import html
from collections.abc import Sequence
from typing import Any, Unpack

from ._call import split_running, split_selection
from ._figures import Figures
from ._inputs import Path, Source, Trees, species_or_range_fields
from ._library import Pointer, ffi, lib
from ._options import CompareOptions, ReportOptions
from .analysis import stream, warn_of_refusals
from .table import Gathered, Table, sink


class Report(Table):
    """What `report` gives: the rows of `compare`, and the page in `html`. A notebook shows it."""

    html: str = ""

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and script away from the notebook.
        return (
            '<iframe sandbox="allow-scripts" style="width: 100%; height: 80vh; border: 0" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


def compare_options(source: Source, fields: dict[str, Any]) -> Pointer:
    """Give the struct for keywords of `CompareOptions`."""
    fields |= species_or_range_fields(source, fields)
    if fields.get("pool") is not None:
        fields["pool"] = 1 if fields["pool"] else -1
    return source.call.options("compare", **fields)


def compare(
    trees: Trees, model: str | Sequence[str] | None = None, **options: Unpack[CompareOptions]
) -> Table:
    """Say which model fits best, under the prior "wide" and equal odds, and whether it fits at all.

    Args:
        trees: As for `estimate`.
        model: The models to compare.
        **options: See `CompareOptions`. Above all, give `species` if you know it.

    Returns:
        A row for each tree and model, with its `probability` and the p-values `adequacy_timing`
        and `adequacy_shape`. The `status` is "inadequate" if either is 0.025 or less.
    """
    fields: dict[str, Any] = {**options, "model": model}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        rows = stream(source, lib.phylonn_compare_stream, compare_options(source, fields))
    warn_of_refusals(rows)
    return rows


def report(trees: Trees, file: Path | None = None, **options: Unpack[ReportOptions]) -> Report:
    """Make one HTML page, which loads nothing, of estimates, model checks, figures and methods.

    Args:
        trees: As for `estimate`.
        file: Write the page here. It is also the result's `html`.
        **options: See `ReportOptions`.
    """
    fields: dict[str, Any] = {**options}
    figures = fields.pop("figures", None)
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        settings = compare_options(source, fields)
        gathered, drawn = Gathered(call), Figures(call, figures)
        output = None if file is None else call.to_file(file)
        sinks = (sink, gathered.user, drawn.sink, drawn.user)
        page = call.to_memory(
            lambda out: call.run(lib.phylonn_report, source.reader(), settings, out, *sinks)
        )
        if output:
            call.run(lib.phylonn_output_write, output, ffi.from_buffer(page), len(page))
            call.run(lib.phylonn_output_commit, output)
        drawn.save()
        rows = Report(gathered.table())
    rows.html = page.decode()
    warn_of_refusals(rows)
    return rows
