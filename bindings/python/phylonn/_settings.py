"""Converts the values of options to the text and the numbers that the library reads."""

import numbers
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

ByState: TypeAlias = str | Mapping[Any, float]
Point: TypeAlias = str | Mapping[str, float]
Points: TypeAlias = str | Mapping[str, ArrayLike] | Sequence[Point]
Ranges: TypeAlias = str | Mapping[str, tuple[float, float] | tuple[float, float, str]]


def point_text(point: Point) -> str | None:
    """Return {"mu": 0.1} as "mu=0.1"."""
    if isinstance(point, str):
        return point
    return ",".join(f"{name}={float(value)!r}" for name, value in dict(point).items()) or None


def points_text(points: Points) -> str:
    """Return several points. The arrays of a mapping or a data frame are broadcast together."""
    if isinstance(points, str):
        return points
    if hasattr(points, "keys"):
        columns = dict(points)
        arrays = (array.ravel() for array in np.broadcast_arrays(*columns.values()))
        points = [dict(zip(columns, row, strict=True)) for row in zip(*arrays, strict=True)]
    return ";".join(point_text(point) or "" for point in points)


def ranges_text(ranges: Ranges) -> str | None:
    """Return {"K": (10, 500, "log")} as "K=10.0:500.0:log"."""
    if isinstance(ranges, str):
        return ranges
    items = (
        ":".join([f"{name}={float(low)!r}", repr(float(high)), *scale])
        for name, (low, high, *scale) in dict(ranges).items()
    )
    return ",".join(items) or None


def state_text(state: object) -> str | None:
    """Return the name of a state, or None if it is missing.

    A whole number has no decimals, since pandas turns integers into floats beside a missing value.
    """
    if isinstance(state, bytes):
        return state.decode("utf-8", "surrogateescape")
    if isinstance(state, numbers.Real) and not isinstance(state, numbers.Integral):
        return None if np.isnan(float(state)) else f"{float(state) + 0:.15g}"
    is_missing = state is None or type(state).__name__ in ("NAType", "NaTType", "MaskedConstant")
    return None if is_missing else str(state)


def by_state_text(values: ByState) -> str | None:
    """Return {"sea": 120} as "sea=120.0"."""
    if isinstance(values, str):
        return values
    if not hasattr(values, "items"):
        raise TypeError('give a number for each state in a dict, as in {"sea": 120, "land": 300}')
    items = (f"{state_text(key)}={float(value)!r}" for key, value in values.items())
    return ",".join(items) or None


def chances_text(chances: str | Sequence[float]) -> str:
    """Return a word as it is, and numbers with commas between them."""
    if hasattr(chances, "keys"):
        raise TypeError("give the chances in a list, in the order in which the states are listed")
    return chances if isinstance(chances, str) else ",".join(repr(float(p)) for p in chances)


def tips_text(names: str | Iterable[str]) -> str:
    """Return names in quotes, so that any character may be in one."""
    listed = [names] if isinstance(names, str) else list(names)
    if not all(isinstance(name, str) for name in listed):
        raise TypeError("tips must be given by their names, as strings")
    return ",".join("'" + name.replace("'", "''") + "'" for name in listed)


def optional_tips_text(names: str | Iterable[str]) -> str | None:
    """Return the tips, or None if there are none."""
    return tips_text(names) or None


def clade_text(names: str | Iterable[str]) -> str:
    """Return the tips of a clade. It needs two tips, so one string is a list of them."""
    return names if isinstance(names, str) else tips_text(names)


def column_text(column: str | int) -> str:
    """Return a column's name or number as text."""
    return str(column) if isinstance(column, int) else column


def names_or_none(names: str | Sequence[str]) -> str | Sequence[str]:
    """Return the names, or the library's word for none."""
    return names or "none"


def path_text(path: str | os.PathLike[str]) -> str:
    """Return a file's name."""
    return os.path.expanduser(path)


def negate(flag: bool) -> bool:
    """Return the value of the field that turns a flag off."""
    return not flag


def seed_or_fresh(seed: int | None) -> int:
    """Return the seed, or a new one."""
    return secrets.randbits(48) if seed is None else seed
