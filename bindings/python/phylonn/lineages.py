"""Rates that differ between lineages, and whether a trait explains them."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from ._call import callback, split_running, split_selection
from ._inputs import Columns, Source, Trees, species_or_range_fields
from ._library import Pointer, ffi, lib
from ._lineage_inputs import lineage_tables
from ._options import ShiftsOptions, TraitsOptions
from .analysis import warn_of_refusals
from .errors import ArgumentError
from .result import TREE_KEYS, Result, keys_of
from .table import Gathered, Table, sink

BRANCH_LEGEND = "A branch is named by its tip, or by two tips whose common ancestor ends it."
ESTIMATES = ("parameter", "estimate", "lower", "upper")


class View(NamedTuple):
    """How one of an analysis's tables is recognised and shown."""

    marker: str  # a column that none of the other tables has
    columns: tuple[str, ...]
    legend: str


@callback("phylonn_table_sink")
def skip_rows(_user: Pointer, _rows: Pointer) -> int:
    """Pass over the table that `rows` chose, which has a sink of its own too."""
    return 0


class LineageResult(Result):
    """One of the tables of an analysis, which holds the others too."""

    _views: ClassVar[dict[str, View]] = {}  # by the choices of `rows`, with the default first
    _tables: Mapping[str, Table] = {}  # for all the trees of the call

    @classmethod
    def _run(cls, analysis: str, source: Source, fields: dict[str, Any]) -> Self:
        """Run the analysis once, and gather all of its tables."""
        call = source.call
        gathered = {kind: Gathered(call) for kind in cls._views}
        for kind, rows in gathered.items():
            fields |= {f"{kind}_sink": sink, f"{kind}_user": rows.user}
        settings = call.options(analysis, **fields)
        function = getattr(lib, f"phylonn_{analysis}_stream")
        call.run(function, source.reader(), settings, skip_rows, ffi.NULL)
        tables = {kind: rows.table() for kind, rows in gathered.items()}
        result = cls(tables[fields.get("rows") or next(iter(tables))])
        result._tables = tables
        return result

    def _kind(self) -> str | None:
        """Return which table this is, or None if it has lost the column that says so."""
        return next((kind for kind, view in self._views.items() if view.marker in self), None)

    def _table(self, kind: str) -> Self:
        """Return one of the tables, for the trees that have rows in this one."""
        if kind not in self._tables:
            raise ArgumentError(f"this result holds no table of {kind}; use the result of a call")
        whole = type(self)(self._tables[kind])
        whole._tables = self._tables
        names = [name for name in TREE_KEYS if name in self and name in whole]
        if not names:
            return whole
        kept = set(keys_of(self, names))
        return whole._take(np.array([key in kept for key in keys_of(whole, names)], dtype=bool))

    def _take(self, rows: NDArray[np.bool_]) -> Self:
        taken = super()._take(rows)
        taken._tables = self._tables
        return taken

    def _view(self) -> tuple[Sequence[str], str]:
        kind = self._kind()
        if kind is None:
            return [name for name in self if name not in ("status", "note", "verdict")], ""
        view = self._views[kind]
        others = ", ".join(f".{name}" for name in self._tables if name != kind)
        return view.columns, view.legend + (f" For more rows, see {others}." if others else "")


class Shifts(LineageResult):
    """The result of `shifts`. It is the table that `rows` chose, and it holds all four.

    The method `plot` of `shifts` and of `branches` draws the tree, coloured by rate and with its
    shifts marked. That of `tips` and of `models` draws their estimates.
    """

    _views: ClassVar = {
        "shifts": View(
            "differ",
            ("differ", "branch", "tips", "age", "ratio", "jump_ratio", "support"),
            "The column differ is the probability that rates differ between lineages. "
            f"{BRANCH_LEGEND} The ratio divides the speciation rate of its tips by that of the "
            "other tips. The jump_ratio divides the rate just after the shift by that just before "
            "it. The support for a shift runs up to 1, but is not a probability.",
        ),
        "tips": View(
            "tip",
            ("tip", *ESTIMATES),
            "These are the rates today. The data say little about a tip's extinction rate mu.",
        ),
        "branches": View(
            "node",
            ("branch", "tips", "age", "lambda", "mu", "net", "ratio", "jump_ratio", "support"),
            f"{BRANCH_LEGEND} Its rates are means along it. It has ratios and a support only if "
            "it has a shift.",
        ),
        "models": View(
            "model",
            ("model", "probability", *ESTIMATES, "adequacy_timing", "adequacy_shape"),
            "Under uniform all lineages are alike. Under jumps a lineage's rates change rarely and "
            "by much, and under drift they change often and by little.",
        ),
    }

    @property
    def shifts(self) -> Self:
        """A row for each shift. A tree without one has a row whose `branch` is None."""
        return self._table("shifts")

    @property
    def tips(self) -> Self:
        """Three rows for each tip, with its rates "lambda", "mu" and "net" today."""
        return self._table("tips")

    @property
    def branches(self) -> Self:
        """A row for each branch, with the mean rates along it."""
        return self._table("branches")

    @property
    def models(self) -> Self:
        """A row for each parameter of each model, with the model's probability."""
        return self._table("models")

    def _drawn_rows(self) -> Table:
        is_tree = self._tables and self._kind() in ("shifts", "branches")
        return self.branches if is_tree else self


class Traits(LineageResult):
    """The result of `traits`. It is the table that `rows` chose, and it holds both.

    The method `plot` of `states` draws each state's rates, and that of `nodes` draws the tree with
    its ancestral states.
    """

    _views: ClassVar = {
        "states": View(
            "dependent",
            ("dependent", "p_value", "state", *ESTIMATES),
            "The column dependent is the probability that the rates depend on the trait. Maximum "
            "likelihood gives a p_value in its place. Each q_to is the rate of change to another "
            "state.",
        ),
        "nodes": View(
            "node",
            ("branch", "tips", "age", "state", "probability"),
            f"{BRANCH_LEGEND} The probability is that of the state at the branch's young end.",
        ),
    }

    @property
    def states(self) -> Self:
        """A row for each parameter of each state."""
        return self._table("states")

    @property
    def nodes(self) -> Self:
        """A row for each state at each node, with its `probability`."""
        return self._table("nodes")

    def _drawn_rows(self) -> Table:
        return self.nodes if self._tables and self._kind() == "nodes" else self


def shifts(trees: Trees, **options: Unpack[ShiftsOptions]) -> Shifts:
    """Estimate whether and where the rates of speciation and extinction changed in a tree.

    Args:
        trees: One dated tree or many, in any form that `estimate` takes.
        **options: See `ShiftsOptions`. The most important is `species`, the number of living
            species in the clade. Uneven sampling looks like a shift, so give `clade_species` if
            some subclades are less complete than others.

    Returns:
        A table with a row for each shift, unless `rows` chooses another. The column `differ` is
        the probability that rates differ between lineages. A shift's `branch` is named by two tips
        whose common ancestor ends it, and `ratio` says how many times as fast its tips split as
        the others. `jump_ratio` divides the speciation rate just after the shift by that just
        before it. The attributes `tips`, `branches` and `models` hold the other tables.

    Example:
        >>> result = shifts("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);", species=6)
        >>> sorted(result.tips.where(parameter="lambda")["tip"])
        ['A', 'B', 'C', 'D', 'E']
    """
    fields: dict[str, Any] = {**options}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        fields |= species_or_range_fields(source, fields) | lineage_tables(call, fields)
        path = fields.pop("tree_out", None)
        fields["tree_out"] = output = None if path is None else call.to_file(path)
        result = Shifts._run("shifts", source, fields)
        # If no tree was analysed, the file stays as it is.
        if output and not np.isnan(result._tables["branches"]["age"]).all():
            call.run(lib.phylonn_output_commit, output)
    warn_of_refusals(result)
    return result


def traits(
    trees: Trees,
    traits: Columns | None = None,
    trait: str | None = None,
    **options: Unpack[TraitsOptions],
) -> Traits:
    """Estimate whether a trait of the tips changes the rates of speciation and extinction.

    Rates often differ between lineages for other reasons. So both of the models that are compared
    have hidden classes of rates, and only one lets the trait matter too.

    Args:
        trees: One dated tree or many, in any form that `estimate` takes.
        traits: The state of each tip. Give a dict or a pandas Series, whose keys are the tips. Or
            give a data frame or the path of a file, with a column "tip" and one for each trait.
            States may be text, whole numbers or booleans. None and NaN are unknown states.
            Leave this out if the trees hold their tips' states as annotations.
        trait: The column of `traits` to analyse, if it has several.
        **options: See `TraitsOptions`.

    Returns:
        A table with a row for each parameter of each state, unless `rows` chooses another. The
        column `dependent` is the probability that the rates depend on the trait. The attribute
        `nodes` holds the ancestral states.

    Example:
        >>> habitat = {"A": "sea", "B": "sea", "C": "land", "D": "land", "E": None}
        >>> result = traits("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);", habitat)
        >>> result.where(parameter="lambda")["state"].tolist()
        ['land', 'sea']
    """
    fields: dict[str, Any] = {**options, "traits": traits, "trait": trait}
    with split_running(fields) as call:
        source = Source(call, trees, split_selection(fields))
        fields |= species_or_range_fields(source, fields) | lineage_tables(call, fields)
        result = Traits._run("traits", source, fields)
    warn_of_refusals(result)
    return result
