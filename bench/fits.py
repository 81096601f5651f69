#!/usr/bin/env python3
"""Compare fits from no start with fits from the truth: bench/fits.py MODEL PRIOR TREES"""

import csv
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from run import PHYLONN

SEED = 20270102
MARGIN = 1e-3


def fit(tree: str, truth: dict[str, str], *options: str) -> dict[str, str]:
    """Give the first row of a fit."""
    command = [str(PHYLONN), "estimate", "-", "--method=mle", "--no-intervals", "--format=csv"]
    command += [f"--model={truth['model']}", f"--species={truth['species']}", *options]
    done = subprocess.run(command, input=tree, capture_output=True, text=True, check=False)
    return next(csv.DictReader(done.stdout.splitlines()))


def outcome(tree: str, truth: dict[str, str]) -> str:
    """Say how the fit from no start compares."""
    blind = fit(tree, truth)
    if blind["status"] in ("failed", "out_of_range", "unconverged"):
        return blind["status"]
    start = ",".join(f"{name}={value}" for name, value in list(truth.items())[4:])
    gain = float(blind["loglik"]) - float(fit(tree, truth, f"--initial={start}")["loglik"])
    return "higher" if gain > MARGIN else "equal" if gain >= -MARGIN else "lower"


def main(model: str, prior: str, count: str) -> None:
    """Simulate, and count the outcomes."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "truth.csv")
        options = [f"--model={model}", f"--prior={prior}", f"--count={count}", f"--seed={SEED}"]
        trees = subprocess.check_output(
            [PHYLONN, "simulate", *options, "--truth", table], text=True
        )
        truths = list(csv.DictReader(table.read_text(encoding="utf-8").splitlines()))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        print(dict(Counter(pool.map(outcome, trees.split(), truths))))


if __name__ == "__main__":
    main(*sys.argv[1:])
