#!/usr/bin/env python3
"""Measure the time and memory of date and infer on large inputs, for docs/speed.md.

It needs build/cli/phylonn and GNU time. A time is the median of three runs on one thread.
"""

import os
import random
import re
import tempfile
from pathlib import Path

from run import megabytes, seconds, show
from scaling import caterpillar, random_tree

ALIGNMENTS = [("lg", 200, 500), ("lg", 1000, 500), ("lg", 50, 20_000), ("gtr", 1000, 1000)]
draw = random.Random(1)


def without_clock(tree: str) -> str:
    """Give every branch a random length."""
    return re.sub(r":[^,)]+", lambda _: f":{draw.expovariate(10):.6g}", tree)


def measure(what: str, line: str) -> None:
    """Print the time and the memory of a command."""
    line += " --threads 1 --quiet"
    show(what, f"{seconds(line, 3):.2g} s", f"{megabytes(line):.0f} MB")


def main() -> None:
    """Make each input in a temporary folder, and measure it."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for shape, tips in [(random_tree, 10**4), (random_tree, 10**6), (caterpillar, 10**6)]:
            Path("tree.nwk").write_text(without_clock(shape(tips)))
            measure(f"date, {shape.__name__}, {tips} tips", "date tree.nwk --age 1")
        for model, taxa, sites in ALIGNMENTS:
            size = f"--model {model} --taxa {taxa} --sites {sites}"
            seconds(f"evolve {size} --duplicates --seed 1 -o genes.fasta", 1)
            measure(f"infer, {model}, {taxa} taxa, {sites} sites", "infer genes.fasta")


if __name__ == "__main__":
    main()
