"""Parameters and ranges, in the words that the library reads."""

import secrets
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

Point: TypeAlias = str | Mapping[str, float]
Points: TypeAlias = str | Mapping[str, ArrayLike] | Sequence[Point]
Ranges: TypeAlias = str | Mapping[str, tuple[float, float] | tuple[float, float, str]]


def point_text(point: Point | None) -> str | None:
    """Give {"mu": 0.1} as "mu=0.1"."""
    if point is None or isinstance(point, str):
        return point
    return ",".join(f"{name}={float(value)!r}" for name, value in dict(point).items()) or None


def points_text(points: Points) -> str:
    """Give several points. The arrays of a mapping or a data frame are broadcast together."""
    if isinstance(points, str):
        return points
    if hasattr(points, "keys"):
        columns = dict(points)
        arrays = (array.ravel() for array in np.broadcast_arrays(*columns.values()))
        points = [dict(zip(columns, row, strict=True)) for row in zip(*arrays, strict=True)]
    return ";".join(point_text(point) or "" for point in points)


def ranges_text(ranges: Ranges | None) -> str | None:
    """Give {"K": (10, 500, "log")} as "K=10.0:500.0:log"."""
    if ranges is None or isinstance(ranges, str):
        return ranges
    items = (
        ":".join([f"{name}={float(low)!r}", repr(float(high)), *scale])
        for name, (low, high, *scale) in dict(ranges).items()
    )
    return ",".join(items) or None


def seed_or_fresh(seed: int | None) -> int:
    """Give the seed, or a new one."""
    return secrets.randbits(48) if seed is None else seed
