"""Trees as splits, written apart from the library so that it does not mark its own work."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import mean, stdev

Split = frozenset[str]
Tree = dict[Split, float]


def splits_of(newick: str) -> Tree:
    """Give each edge's length, by the side that lacks the first tip. Names must be plain."""
    open_clades: list[set[str]] = [set()]
    edges = []
    for start, end, name, length in re.findall(r"(\()|(\))?([^(),:;\s]*):([^(),;]+)", newick):
        if start:
            open_clades.append(set())
            continue
        clade = open_clades.pop() if end else {name}
        open_clades[-1] |= clade
        edges.append((clade, float(length)))
    tips = open_clades[-1]
    first = min(tips)
    tree: Tree = {}
    for clade, length in edges:
        split = frozenset(tips - clade if first in clade else clade)
        tree[split] = tree.get(split, 0) + length
    return tree


def inner_splits(tree: Tree) -> set[Split]:
    """Leave out the tips' edges."""
    others = max(map(len, tree))
    return {split for split in tree if 1 < len(split) < others}


def errors(tree: Tree, truth: Tree) -> tuple[float, float]:
    """Give nRF and KF."""
    gaps = (tree.get(split, 0) - truth.get(split, 0) for split in tree.keys() | truth.keys())
    return len(tree.keys() ^ truth.keys()) / (2 * len(inner_splits(truth))), math.hypot(*gaps)


def supports(samples: Sequence[Tree]) -> dict[Split, float]:
    """Give the share of the samples that have each inner split."""
    counts = Counter(split for tree in samples for split in inner_splits(tree))
    return {split: count / len(samples) for split, count in counts.items()}


def mean_and_error(values: Iterable[float]) -> str:
    """Give a mean with its standard error."""
    listed = list(values)
    return f"{mean(listed):+.4f} ± {stdev(listed) / math.sqrt(len(listed)):.4f}"
