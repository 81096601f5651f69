"""Comparing models and checking their fit, as a table or as a web page."""

import html
from collections.abc import Sequence
from typing import Any, Unpack

from ._call import split_running, split_selection
from ._figures import Figures
from ._inputs import Path, Source, Trees, species_or_range_fields
from ._library import Pointer, ffi, lib
from ._lineage_inputs import lineage_tables
from ._options import CompareOptions, ReportOptions
from .analysis import stream, warn_of_refusals
from .result import Result
from .table import Gathered, sink


class Comparison(Result):
    """The result of `compare`."""

    _columns = ("model", "probability", "adequacy_timing", "adequacy_shape", "loglik", "aic")
    _legend = (
        "The columns adequacy_timing and adequacy_shape are p-values, for the tree's branching "
        "times and for its shape. A value of 0.025 or less says that the model does not fit."
    )


class Report(Comparison):
    """The result of `report`, which has the rows of `compare`. A notebook shows the page.

    Attributes:
        html: The text of the page. It is empty in the rows that `where` selects.
    """

    html: str = ""

    def _repr_html_(self) -> str:
        if not self.html:
            return super()._repr_html_()
        # The frame keeps the page's styles and script away from the notebook.
        return (
            '<iframe sandbox="allow-scripts" style="width: 100%; height: 80vh; border: 0" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


def compare_options(source: Source, fields: dict[str, Any]) -> Pointer:
    """Return the library's options for the keywords of `CompareOptions`."""
    fields |= species_or_range_fields(source, fields)
    if fields.get("pool") is not None:
        fields["pool"] = 1 if fields["pool"] else -1
    return source.call.options("compare", **fields)


def compare(
    trees: Trees, model: str | Sequence[str] | None = None, **options: Unpack[CompareOptions]
) -> Comparison:
    """Say which model is the most probable for each tree, and whether each model fits at all.

    The models are equally probable before the tree is seen, and their parameters have the prior
    "wide".

    Args:
        trees: One dated tree or many, in any form that `estimate` takes.
        model: The names of the models to compare. By default all are compared.
        **options: See `CompareOptions`. The most important is `species`, the number of living
            species in the clade.

    Returns:
        A table with a row for each tree and model, and the model's `probability`. The columns
        `adequacy_timing` and `adequacy_shape` are p-values, which check the model against the
        tree's branching times and its shape. If either is 0.025 or less, the model does not fit,
        and its `status` is "inadequate".
    """
    fields: dict[str, Any] = {**options, "model": model}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        settings = compare_options(source, fields)
        rows = Comparison(stream(source, lib.phylonn_compare_stream, settings))
    warn_of_refusals(rows)
    return rows


def report(trees: Trees, file: Path | None = None, **options: Unpack[ReportOptions]) -> Report:
    """Run a whole analysis, and write it as one web page.

    The page has the estimates, the checks of fit, figures, and a paragraph of methods. It needs no
    other file and no internet connection. If rates differ among clades, it leads with the result of
    `shifts`. With the option `traits`, it adds the result of that analysis.

    Args:
        trees: One dated tree or many, in any form that `estimate` takes.
        file: The path to write the page to, if you want a file.
        **options: See `ReportOptions`.

    Returns:
        The rows of `compare`, with the text of the page in the attribute `html`.
    """
    fields: dict[str, Any] = {**options}
    figures = fields.pop("figures", None)
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        settings = compare_options(source, fields | lineage_tables(call, fields))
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
