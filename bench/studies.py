#!/usr/bin/env python3
"""Time reports and the likelihood-ratio test on two threads: bench/studies.py [REFERENCE_DATA]"""

import csv
import shlex
from pathlib import Path

from run import scratch_folder, seconds, show

TIPS = 50


def write_tree() -> None:
    """Leave the first simulated `ddd` tree of TIPS tips in tree.nwk."""
    seconds("simulate --model ddd --prior paper --count 2000 --seed 1 -o all.nwk --truth t.csv", 1)
    rows = csv.DictReader(Path("t.csv").read_text().splitlines())
    pairs = zip(Path("all.nwk").read_text().split(), rows, strict=True)
    Path("tree.nwk").write_text(next(tree for tree, row in pairs if int(row["tips"]) == TIPS))


def main() -> None:
    """Print each job's time."""
    with scratch_folder():
        write_tree()
        families = shlex.join(map(str, Path("data/trees/condamine").glob("*.nwk")))
        species = "--species data/trees/condamine/index.tsv"
        for name, line, runs in [
            ("report, 87 whales", "report data/trees/wild/whales.tre -o page.html", 5),
            ("report, 218 families", f"report {families} {species} -o page.html", 1),
            (f"lrtest, {TIPS} tips", "lrtest tree.nwk --replicates 1000 --seed 1", 1),
        ]:
            show(name, f"{seconds(f'{line} --threads 2', runs):.2f} s")


if __name__ == "__main__":
    main()
