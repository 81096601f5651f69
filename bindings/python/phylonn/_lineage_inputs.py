"""Converts traits and counts of species by subclade, in every form that users have them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._call import Call
from ._inputs import Columns, joined_columns, table_of, text_column
from ._library import Pointer, lib
from ._settings import clade_text, state_text
from .errors import ArgumentError


def single_values(given: Columns) -> list[tuple[Any, Any]]:
    """Return the items of a dict or a series whose values are single. A table has none."""
    items = list(given.items()) if hasattr(given, "items") and not hasattr(given, "columns") else []
    are_single = (
        isinstance(value, str | bytes)
        or not isinstance(value, Iterable)
        or getattr(value, "ndim", None) == 0
        for _, value in items
    )
    return items if all(are_single) else []


def trait_columns(traits: Any, trait: str | None) -> dict[Any, Any]:  # noqa: ANN401
    """Return the tips and their traits as columns.

    The states of a dict or a series become one column, with the name `trait`. The index of a data
    frame holds the tips if it is text, unless a column holds them.
    """
    index = list(getattr(traits, "index", ()))
    if items := single_values(traits):
        if index == list(range(len(items))):  # pandas' default, which only numbers the rows
            raise ArgumentError("the index of the series in traits must hold the names of the tips")
        name = trait or getattr(traits, "name", None) or "trait"
        return {"tip": [tip for tip, _ in items], name: [state for _, state in items]}
    columns = dict(traits)
    if "tip" in (str(name).lower() for name in columns) or not index:
        return columns
    if traits.index.name != "tip" and not any(isinstance(key, str) for key in index):
        return columns
    tips = list(map(state_text, index))
    others = {
        name: cells for name, cells in columns.items() if list(map(state_text, cells)) != tips
    }
    return {"tip": index} | others


def trait_table(call: Call, traits: Columns, trait: str | None) -> Pointer:
    """Return a C table of traits. Its cells are text, so a state may even be called "None"."""
    if isinstance(traits, str | os.PathLike):
        return call.keep(call.make("table", lib.phylonn_table_read_traits, call.path(traits)))
    if not hasattr(traits, "keys"):
        raise TypeError(
            f"traits cannot be of type {type(traits).__name__}; give a path, a data frame, or a "
            "dict with the state of each tip"
        )
    columns = trait_columns(traits, trait)
    if any(isinstance(cells, str) or not isinstance(cells, Iterable) for cells in columns.values()):
        raise ArgumentError("traits must hold either one state for each tip, or whole columns")
    texts = {name: text_column(call, list(map(state_text, columns[name]))) for name in columns}
    return joined_columns(call, texts)


def subclade_table(call: Call, counts: Columns) -> Pointer | None:
    """Return a C table of subclades and their counts of species. An empty dict gives None."""
    if isinstance(counts, Mapping) and not counts:
        return None
    if items := single_values(counts):
        clades = [clade_text(clade) for clade, _ in items]
        counts = {"clade": clades, "species": [count for _, count in items]}
    return table_of(call, counts)


def lineage_tables(call: Call, keywords: Mapping[str, Any]) -> dict[str, object]:
    """Return the library's fields for the keywords `traits` and `clade_species`, if given."""
    fields: dict[str, object] = {}
    if keywords.get("traits") is not None:
        fields["traits"] = trait_table(call, keywords["traits"], keywords.get("trait"))
    if keywords.get("clade_species") is not None:
        fields["clade_species"] = subclade_table(call, keywords["clade_species"])
    return fields
