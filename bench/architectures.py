#!/usr/bin/env python3
"""Train every architecture at one budget, and print the errors that docs/accuracy.md gives.

It needs a finished build/. Arguments, such as --threads 1, go to every phylonn command.
"""

import csv
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

PHYLONN = Path(__file__).resolve().parent.parent / "build" / "cli" / "phylonn"
SOURCE = "--model ddd --prior paper"
TREES, EPOCHS, BATCH, TEST_TREES = 20000, 6, 32, 3000
ARCHITECTURES = """ltt gnn dnn lstm bag-mean bag-median bag-min bag-max stack
    boost-ss boost-bt boost-ss-bt boost-bt-ss"""
DIGITS = {"lambda": 2, "mu": 3, "K": 0}


def phylonn(line: str) -> list[dict[str, str]]:
    """Run a command and give its rows. A refused tree is no failure here."""
    command = [str(PHYLONN), *line.split(), "--format", "csv", *sys.argv[1:]]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode and "refused" not in done.stderr:
        sys.exit(done.stderr)
    return list(csv.DictReader(done.stdout.splitlines()))


def errors(choice: str, truth: list[dict[str, str]]) -> str:
    """Give each parameter's mean absolute error under 200 nodes, to 500, and above."""
    found = defaultdict(list)
    for row in phylonn(f"estimate test.nwk --method nn {choice}"):
        if row["parameter"] in DIGITS and row["estimate"] != "NA":
            nodes = 2 * int(row["tips"]) - 1
            error = float(row["estimate"]) - float(truth[int(row["tree"]) - 1][row["parameter"]])
            found[row["parameter"], (nodes >= 200) + (nodes > 500)].append(abs(error))
    return " | ".join(
        " / ".join(f"{mean(found[name, size]):.{digits}f}" for size in range(3))
        for name, digits in DIGITS.items()
    )


def main() -> None:
    """Print a row for each architecture, and then for the bundled networks."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        phylonn(f"dataset {SOURCE} --count {TREES} --statistics --seed 1 -o trees")
        truth = phylonn(f"simulate {SOURCE} --count {TEST_TREES} --seed 2 -o test.nwk --truth -")
        for name in ARCHITECTURES.split():
            budget = f"--epochs {EPOCHS} --batch {BATCH} --seed 1"
            phylonn(f"train --dataset trees --architecture {name} {budget} -o net")
            print(f"| `{name}` | {errors('--network net', truth)} |", flush=True)
        for name in ("boost-bt", "ltt"):
            print(f"| bundled `{name}` | {errors(f'{SOURCE} --architecture {name}', truth)} |")


if __name__ == "__main__":
    main()
