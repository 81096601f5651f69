"""Which trees are analysed, and which part of each."""

from collections.abc import Iterable
from typing import Any, TypedDict

from ._call import Running


class Selection(TypedDict, total=False):
    """Keywords that choose among the trees, which keep their positions.

    Trees that are not all given as paths count as one file. One that lacks a named tip is refused.

    Attributes:
        burnin: Trees to pass over at the start of each file: a count, or below 1 a share. The
            default is none, but a tenth where they are pooled.
        thin: After those, keep one tree in this many.
        drop: The name of a tip to remove, such as an outgroup, or several names. An underscore
            equals a space.
        clade: Keep only what descends from the common ancestor of these tips. One string may list
            them with commas, as `compare` does in `shift_clade`.
        tree_column: The column to read in a RevBayes trace, by its name or number. A trace with
            several trees in a row is refused without it.
        drop_extinct: Remove the tips that end before the present, such as fossils. The `note` of
            the result names them.
    """

    burnin: float | None
    thin: int
    drop: str | Iterable[str] | None
    clade: str | Iterable[str] | None
    tree_column: str | int | None
    drop_extinct: bool


class SelectOptions(Selection, Running, total=False):
    """The keywords of `Selection` and of `Running`, which every analysis takes."""


def tips_text(names: str | Iterable[str] | None) -> str | None:
    """Give names in quotes, so that any character may be in one."""
    if names is None:
        return None
    listed = [names] if isinstance(names, str) else list(names)
    if not all(isinstance(name, str) for name in listed):
        raise TypeError("give tips by their names")
    return ",".join("'" + name.replace("'", "''") + "'" for name in listed)


def split_selection(keywords: dict[str, Any]) -> dict[str, Any]:
    """Take the keywords of `Selection` out of a function's others, as the C struct's fields."""
    fields = {name: keywords.pop(name, None) for name in Selection.__annotations__}
    # Dropping no tip is harmless, but a clade of none must not pass for the whole tree.
    fields["drop"] = tips_text(fields["drop"]) or None
    # A clade needs two tips, so one string is a list of them.
    if not isinstance(fields["clade"], str):
        fields["clade"] = tips_text(fields["clade"])
    if isinstance(fields["tree_column"], int):
        fields["tree_column"] = str(fields["tree_column"])
    return fields
