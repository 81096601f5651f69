#!/usr/bin/env python3
"""Measure the likelihood figures of docs/speed.md: bench/likelihood.py [REFERENCE_DATA]

It needs a finished build/ and an idle machine.
"""

import csv
import shlex
import statistics
from pathlib import Path

from run import scratch_folder, seconds, show

TREES = "data/reference/likelihood"
FAMILIES = "data/trees/condamine"


def recorded(task: str, tolerance: str, method: str = "cash_karp54") -> list[dict[str, str]]:
    """Give the R package's runs of a task, with one solver."""
    with Path(TREES, "timing.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [
            r for r in rows if (r["task"], r["abstol"], r["method"]) == (task, tolerance, method)
        ]


def measure_against_ddd() -> None:
    """Time single likelihoods, and whole fits with intervals from no start."""
    for row in recorded("dd_loglik", "1e-20"):
        repeats = 100000 // int(row["tips"])
        point = f" --at lambda={row['lambda']},mu={row['mu']},K={row['K']}"
        line = f"loglik {TREES}/{row['trees_file']} --model ddd --format csv --threads 1"
        each = seconds(line + point * repeats) / repeats
        against = f"{float(row['cpu_s']) / each:.0f} x DDD"
        show(f"likelihood, {row['tips']} tips", f"{each * 1e3:.3f} ms", against)
    for row in recorded("dd_ML", "1e-30"):
        each = seconds(f"estimate {TREES}/{row['trees_file']} --model ddd --method mle --threads 1")
        against = f"{float(row['cpu_s']) / each:.0f} x DDD"
        show(f"fit with intervals, {row['tips']} tips", f"{each:.3f} s", against)


def measure_real_trees() -> None:
    """Time the 218 families, and the fishes."""
    files = sorted(map(str, Path(FAMILIES).glob("*.nwk")))
    counts = f"--species {FAMILIES}/index.tsv"
    exact = f"{counts} --model ddd --method exact --samples 500 --threads 1"
    times = [seconds(f"estimate {file} {exact}", 1) for file in files]
    show("exact ddd, 500 draws: median family", f"{statistics.median(times):.3f} s")
    show("  slowest family", f"{max(times):.1f} s")
    everything = f"estimate {shlex.join(files)} {counts}"
    show("218 families, mle, two threads", f"{seconds(f'{everything} --method mle', 1):.0f} s")
    show("218 families, defaults", f"{seconds(f'{everything} --threads 1', 3):.1f} s")
    fishes = "estimate data/trees/wild/large_fishes_7824.tre --sampling 0.25 --threads 1"
    show("fishes, bd", f"{seconds(f'{fishes} --model bd', 3):.1f} s")
    show("fishes, ddd refused", f"{seconds(f'{fishes} --model ddd', 3):.2f} s")


def main() -> None:
    """Measure everything, in a scratch folder."""
    with scratch_folder():
        measure_against_ddd()
        measure_real_trees()


if __name__ == "__main__":
    main()
