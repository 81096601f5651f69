#!/usr/bin/env python3
"""Time 10,000 estimates from Python and R beside the C call. Both packages must be installed."""

import statistics
import subprocess
import time

import phylonn
from run import ROOT, printed_numbers, show

RUNS = 3
# The trees of bench_estimates.
IN_R = f"""
trees <- phylonn::simulate("ddd", 10000, prior = "paper", seed = 1)
time <- function(i) system.time(suppressWarnings(phylonn::estimate(trees, method = "nn")))[[3]]
cat(median(sapply(seq_len({RUNS}), time)))
"""


def in_python() -> float:
    """Give the median time of a call."""
    trees, _ = phylonn.simulate("ddd", 10000, prior="paper", seed=1)
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        phylonn.estimate(trees, method="nn", progress=False)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    """Print a row for each language."""
    (in_c,) = printed_numbers(ROOT / "build" / "bench" / "bench_estimates", runs=RUNS)
    in_r = float(subprocess.check_output(["Rscript", "-e", IN_R]))
    for language, seconds in (("C", in_c), ("Python", in_python()), ("R", in_r)):
        show(f"10,000 trees from {language}", f"{seconds:.2f} s", f"{seconds / in_c:.2f} x C")


if __name__ == "__main__":
    main()
