#!/usr/bin/env python3
"""Measure how far a network is from the exact posterior: limit.py MODEL PRIOR TREES [OPTION...].

The prior `wide_recent` is `wide` with `--recent auto`.
The options go to `phylonn estimate`. On fresh simulations, each estimate's absolute error is
averaged over the exact posterior's draws, which is far less noisy than the error at the truth.
"""

import csv
import math
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from run import PHYLONN

SEED = 20270101


def read(path: Path) -> list[dict[str, str]]:
    """Give the rows of a TSV file."""
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def excess(pairs: list[tuple[float, list[float]]], scale: Callable[[float], float]) -> str:
    """Give the estimates' expected error over that of the draws' medians, and its own error."""
    errors = []
    for estimate, draws in pairs:
        values = [scale(draw) for draw in draws]
        centres = (scale(estimate), statistics.median(values))
        errors.append([statistics.fmean(abs(value - at) for value in values) for at in centres])
    least = sum(best for _, best in errors)
    ratio = sum(own for own, _ in errors) / least
    noise = math.sqrt(sum((own - ratio * best) ** 2 for own, best in errors)) / least
    return f"{100 * (ratio - 1):.2f}% ± {100 * noise:.2f}"


def report(estimates: list[dict[str, str]], samples: list[dict[str, str]]) -> None:
    """Print a line for each parameter."""
    columns = list(samples[0])
    for name in columns[columns.index("sample") + 1 : columns.index("condition")]:
        draws = defaultdict(list)
        for row in samples:
            draws[row["tree"]].append(float(row[name]))
        pairs = [
            (float(row["estimate"]), draws[row["tree"]])
            for row in estimates
            if row["parameter"] == name and row["estimate"] != "NA" and row["tree"] in draws
        ]
        is_positive = all(estimate > 0 and min(values) > 0 for estimate, values in pairs)
        of_logs = f", of the logarithm {excess(pairs, math.log)}" if is_positive else ""
        print(f"{name}: error above the limit {excess(pairs, float)}{of_logs}; {len(pairs)} trees")


def main(model: str, prior: str, count: str, *options: str) -> None:
    """Simulate, estimate both ways, and compare."""
    with tempfile.TemporaryDirectory() as folder:
        trees, truth, fast, exact, samples = (
            Path(folder, name)
            for name in ("trees", "truth.tsv", "nn.tsv", "exact.tsv", "draws.tsv")
        )
        recent = "auto" if prior.endswith("_recent") else "none"
        common = ["--model", model, "--prior", prior.removesuffix("_recent"), "--recent", recent]
        draw = [f"--count={count}", f"--seed={SEED}", "-o", str(trees), f"--truth={truth}"]
        subprocess.run([PHYLONN, "simulate", *common, *draw], check=True)
        estimate: list[str | Path] = [PHYLONN, "estimate", trees, *common, "--species", truth]
        # Either may refuse some trees, which are then left out.
        subprocess.run([*estimate, *options, "--method=nn", "-o", fast], check=False)
        subprocess.run(
            [*estimate, "--budget=20", "--samples=500", "--samples-out", samples, "-o", exact],
            check=False,
        )
        report(read(fast), read(samples))


if __name__ == "__main__":
    main(*sys.argv[1:])
