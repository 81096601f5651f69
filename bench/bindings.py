#!/usr/bin/env python3
"""Time a default estimate of 100 tips from C, Python and R. Both packages must be installed."""

import subprocess
import tempfile
import timeit
from pathlib import Path
from statistics import median

import phylonn
from run import PHYLONN, ROOT, printed_numbers, show

COPIES = 2000
# The second tree slows down, so that it also gets the model tdbd.
SOURCES = ["bd --at=lambda=0.5,mu=0.15", "tdbd --at=lambda=0.1,alpha=0.23,mu=0"]
IN_R = f"""
tree <- phylonn::read_trees(commandArgs(TRUE))[[1]]
copies <- rep(list(tree), {COPIES})
among_many <- system.time(phylonn::estimate(copies, threads = 1))[[3]]
alone <- system.time(for (i in seq_along(copies)) phylonn::estimate(tree, threads = 1))[[3]]
cat(c(alone, among_many) / {COPIES})
"""


def write_tree(source: str, path: Path) -> None:
    """Write the first simulated tree that has 100 tips."""
    line = f"simulate --model={source} --count=2000 --seed=1"
    trees = subprocess.check_output([PHYLONN, *line.split()], text=True).split()
    path.write_text(next(tree for tree in trees if tree.count(",") == 99), encoding="utf-8")


def in_python(path: Path) -> list[float]:
    """Give the seconds that a tree takes in a call of its own, and among many."""
    (tree,) = phylonn.read_trees(path)
    copies = [tree] * COPIES
    among_many = timeit.repeat(lambda: phylonn.estimate(copies, threads=1), number=1, repeat=3)
    alone = timeit.repeat(lambda: phylonn.estimate(tree, threads=1), number=COPIES, repeat=3)
    return [median(alone) / COPIES, median(among_many) / COPIES]


def main() -> None:
    """Print a row for each tree and language."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tree.nwk")
        for source in SOURCES:
            write_tree(source, path)
            times = {
                "C": printed_numbers(ROOT / "build" / "bench" / "bench_estimates", path),
                "Python": in_python(path),
                "R": printed_numbers("Rscript", "-e", IN_R, path),
            }
            for language, (alone, among_many) in times.items():
                what = f"a tree of {source.split()[0]} from {language}"
                show(what, f"{alone * 1e3:.2f} ms alone", f"{among_many * 1e3:.2f} ms among many")


if __name__ == "__main__":
    main()
