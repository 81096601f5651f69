#!/usr/bin/env python3
"""Measure how often the intervals of infer, date and estimate --pool hold the true rates.

Trees of bd come from the prior that `estimate --recent none` assumes, so that the true trees'
intervals should cover as they claim. Choosing them by their number of tips does not change that.
"""

import argparse
import csv
import math
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from run import PHYLONN

SEED = 20270108
AGE = 10
TIPS = range(15, 41)
PARAMETERS = ["lambda", "mu", "net", "turnover"]
SOURCES = {"true": "true tree", "best": "best tree", "samples": "pooled samples"}
Row = dict[str, str]


def phylonn(line: str) -> str:
    """Run a command, some of whose trees may be refused."""
    command = [str(PHYLONN), *shlex.split(line), "--quiet", "--threads=1"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode and not done.stdout:
        sys.exit(done.stderr)
    return done.stdout


def rows_of(text: str) -> list[Row]:
    """Read CSV."""
    return list(csv.DictReader(text.splitlines()))


def simulate(count: int) -> list[Row]:
    """Write true-0.nwk and so on, and give their parameters."""
    line = f"simulate --model=bd --age={AGE} --count={20 * count} --seed={SEED} --truth=truth.csv"
    trees = zip(phylonn(line).split(), rows_of(Path("truth.csv").read_text()), strict=True)
    chosen = [(tree, row) for tree, row in trees if int(row["tips"]) in TIPS][:count]
    for index, (tree, _) in enumerate(chosen):
        Path(f"true-{index}.nwk").write_text(tree)
    return [row for _, row in chosen]


def infer_and_date(index: int, options: argparse.Namespace) -> None:
    """Write the dated best tree and samples of an alignment that evolved on a true tree."""
    draw, tree = random.Random(SEED + index), Path(f"true-{index}.nwk").read_text()
    Path("uneven.nwk").write_text(
        re.sub(
            r":([^,);]+)",
            lambda m: f":{float(m[1]) * draw.lognormvariate(0, options.jitter)}",
            tree,
        )
    )
    phylonn(
        f"evolve --tree=uneven.nwk --rate={options.height / AGE} --sites={options.sites} "
        f"--model={options.model} --seed={SEED + index} -o genes.fasta"
    )
    phylonn(
        f"infer genes.fasta --method={options.method} --samples={options.samples} "
        "--samples-out=samples.nwk -o best.nwk"
    )
    for source in ("best", "samples"):
        phylonn(f"date {source}.nwk --age={AGE} -o {source}-{index}.nwk")


def estimate(source: str, truths: list[Row]) -> list[Row]:
    """Give the estimates of every replicate."""
    files = [f"{source}-{index}.nwk" for index in range(len(truths))]
    counts = (f"{file},{row['species']}" for file, row in zip(files, truths, strict=True))
    Path("species.csv").write_text("\n".join(["file,species", *counts]))
    pooling = "--pool --burnin=0" if source == "samples" else ""
    options = f"--model=bd --recent=none --species=species.csv --format=csv {pooling}"
    line = f"estimate {' '.join(files)} {options}"
    return rows_of(phylonn(line))


def summary(rows: list[Row], truths: list[Row], parameter: str) -> str:
    """Give the coverage, in which no answer is a miss, and the median width."""
    hits, widths = [], []
    for row, truth in zip((r for r in rows if r["parameter"] == parameter), truths, strict=True):
        birth, death = float(truth["lambda"]), float(truth["mu"])
        values = dict(zip(PARAMETERS, (birth, death, birth - death, death / birth), strict=True))
        lower, upper = (float(row[end].replace("NA", "nan")) for end in ("lower", "upper"))
        hits.append(lower <= values[parameter] <= upper)
        widths += [] if math.isnan(upper) else [upper - lower]
    return f"{100 * mean(hits):.1f}% ({median(widths):.3f})"


def main() -> None:
    """Print a table of the 95% intervals' coverage, and their median width."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=400, help="of true trees")
    parser.add_argument("--sites", type=int, default=500)
    parser.add_argument("--height", type=float, default=0.5, help="substitutions from root to tip")
    parser.add_argument("--jitter", type=float, default=0, help="deviation of each log rate")
    parser.add_argument("--model", default="lg", help="as for evolve")
    parser.add_argument("--method", default="auto", help="as for infer")
    parser.add_argument("--samples", type=int, default=50)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        truths = simulate(options.count)
        for index in range(len(truths)):
            infer_and_date(index, options)
        print(f"{len(truths)} trees\n| from | {' | '.join(PARAMETERS)} | no answer |")
        for source, title in SOURCES.items():
            rows = estimate(source, truths)
            cells = " | ".join(summary(rows, truths, parameter) for parameter in PARAMETERS)
            refused = sum(row["lower"] == "NA" for row in rows if row["parameter"] == "lambda")
            print(f"| {title} | {cells} | {refused} |")


if __name__ == "__main__":
    main()
