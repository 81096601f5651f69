#!/usr/bin/env python3
"""Measure the networks' figures of docs/speed.md: bench/run.py [REFERENCE_DATA]

It needs a finished build/, GNU time, bench/requirements.txt, 12 GB and an idle machine. A time is
the median of several runs of the whole process, start-up included.
"""

import csv
import math
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PHYLONN = ROOT / "build" / "cli" / "phylonn"
PEAK = ["time", "-q", "-f", "%M", "-o", "peak"]
# CPU seconds a tree on one core of a 2.6 GHz Ice Lake Xeon, from reference/accuracy/README.md.
EVONN_SECONDS, DDD_SECONDS = 0.33, 0.26
# The same, for all 54 and without the Laplacian,
# from reference/statistics/README.md: the faster of its two versions.
TREESTATS_SECONDS = {100: (0.023, 0.0035), 1000: (1.19, 0.029)}


def run(command: list[str]) -> None:
    """Run it silently. A refused tree is no failure here."""
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode and b", tree " not in done.stderr:
        sys.exit(done.stderr.decode())


def seconds(line: str, runs: int = 5) -> float:
    """Give the median time of a phylonn command."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        run([str(PHYLONN), *shlex.split(line)])
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def megabytes(line: str) -> float:
    """Give the peak resident memory of a phylonn command."""
    run([*PEAK, str(PHYLONN), *shlex.split(line)])
    return last_peak()


def last_peak() -> float:
    """Give the megabytes of the last program that ran under PEAK."""
    return int(Path("peak").read_text()) * 1024 / 1e6


def printed_numbers(*command: str | Path, runs: int = 3) -> list[float]:
    """Give the medians of the numbers that several runs of a program print."""
    # PyTorch would otherwise lose much of its time to mapping fresh memory.
    keeps_memory = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(1 << 40)}
    environment = os.environ | keeps_memory if command[0] == sys.executable else None
    outputs = [subprocess.check_output(command, env=environment) for _ in range(runs)]
    columns = zip(*(map(float, output.split()) for output in outputs), strict=True)
    return [statistics.median(column) for column in columns]


def show(what: str, figure: str, against: str = "") -> None:
    """Print a row."""
    print(f"{what:<48}{figure:<22}{against}", flush=True)


def measure_estimating() -> None:
    """Time whole files, and one tree."""
    paper = "estimate data/reference/accuracy/ddd_paper.nwk.gz --prior paper --format csv"
    paper += " --method nn"
    for models in ("ddd", "bd,ddd"):
        each = seconds(f"{paper} --model {models} --threads 1", 21) / 300
        show(
            f"estimate ddd_paper, {models}",
            f"{each * 1e3:.3f} ms a tree",
            f"{EVONN_SECONDS / each:.0f} x EvoNN",
        )
    families = shlex.join(map(str, Path("data/trees/condamine").glob("*.nwk")))
    line = f"estimate {families} --species data/trees/condamine/index.tsv --threads 1"
    line += " --method nn"
    show("estimate 218 families", f"{seconds(line) * 1e3:.0f} ms")
    line = "estimate data/trees/wild/whales.tre"
    show("estimate one tree", f"{seconds(line, 41) * 1e3:.1f} ms, {megabytes(line):.1f} MB")
    for count in (1000, 100000):
        seconds(f"simulate --model bd --prior paper --count {count} --seed 1 -o many.nwk", 1)
        show(
            f"estimate {count} trees",
            f"{megabytes('estimate many.nwk --method nn --format csv'):.1f} MB",
        )


def measure_threads() -> None:
    """Time simulating Newick, and then estimating it, on one thread and on two."""
    simulate = "simulate --model ddd --prior paper --count 10000 --seed 1"
    seconds(f"{simulate} -o trees.nwk.gz", 1)
    serial, parallel = (seconds(f"{simulate} --threads {n}") / 10000 for n in (1, 2))
    show("simulate Newick", f"{serial * 1e3:.3f} ms a tree", f"{DDD_SECONDS / serial:.0f} x DDD")
    show("  two threads", f"{serial / parallel:.2f} x")
    estimate = "estimate trees.nwk.gz --model ddd --prior paper --method nn --format csv"
    serial, parallel = (seconds(f"{estimate} --threads {n}") for n in (1, 2))
    show("estimate 10000 gzipped trees, two threads", f"{serial / parallel:.2f} x")


def measure_statistics() -> None:
    """Time `stats` on birth-death trees of a fixed size, reading and writing included."""
    cheap = "--skip " + ",".join(f"laplace_spectrum_{letter}" for letter in "apeg")
    for tips, times in TREESTATS_SECONDS.items():
        at = f"lambda={math.log(tips / 2.6) / 8},mu={math.log(tips / 2.6) / 40}"
        seconds(f"simulate --model bd --at {at} --count 10000 --seed 1 -o all.nwk", 1)
        with Path("all.nwk").open() as lines:
            trees = [line for line in lines if abs(line.count(",") + 1 - tips) <= 0.02 * tips]
        for options, copies, rival in (("", 1000 // tips, times[0]), (cheap, 20, times[1])):
            Path("sized.nwk").write_text("".join(trees * copies))
            each = seconds(f"stats sized.nwk --format csv --threads 1 {options}", 3) / len(
                trees * copies
            )
            what = f"stats, {tips} tips" + (", without the Laplacian" if options else "")
            show(what, f"{each * 1e3:.3f} ms a tree", f"{rival / each:.0f} x treestats")


def measure_training() -> None:
    """Time the two stages of training, beside PyTorch."""
    serial, parallel = (
        printed_numbers(ROOT / "build" / "bench" / "bench_training", n) for n in "12"
    )
    (rival,) = printed_numbers(sys.executable, ROOT / "bench" / "torch_training.py")
    show(
        "simulate for training, features included",
        f"{serial[0]:.0f} trees/s",
        f"{DDD_SECONDS * serial[0]:.0f} x DDD",
    )
    show("  two threads", f"{parallel[0] / serial[0]:.2f} x")
    show("train", f"{serial[1]:.0f} trees/s", f"{serial[1] / rival:.2f} x PyTorch ({rival:.0f})")
    show("  two threads", f"{parallel[1] / serial[1]:.2f} x")


def measure_published_networks() -> None:
    """Time the imported weights, and training steps at the paper's widths, beside PyTorch."""
    rival = (sys.executable, ROOT / "bench" / "torch_networks.py")
    trees = "data/reference/accuracy/ddd_paper.nwk.gz"
    weights = [f"data/reference/evonn/ddd_{part}.safetensors" for part in ("gnn", "lstm")]
    seconds(f"import evonn {shlex.join(weights)} --model ddd -o evonn", 1)
    line = f"estimate {trees} --network evonn --threads 1 -o rows.csv"
    each, peak = seconds(line, 3) / 300, megabytes(line)
    theirs, their_mean = printed_numbers(*rival, trees, *weights, runs=1)
    with Path("rows.csv").open() as rows:
        rates = [float(r["estimate"]) for r in csv.DictReader(rows) if r["parameter"] == "lambda"]
    if not math.isclose(statistics.mean(rates), their_mean, rel_tol=1e-5):
        sys.exit("PyTorch's estimates differ from ours")
    figure = f"{each * 1e3:.1f} ms, {peak:.0f} MB"
    show("imported weights, a tree", figure, f"{theirs / each:.1f} x PyTorch ({theirs:.3f} s)")
    each = (
        seconds(f"estimate {trees} --model ddd --architecture boost-bt --method nn --threads 1")
        / 300
    )
    show("bundled boost-bt, a tree", f"{each * 1e3:.2f} ms")

    seconds("simulate --model ddd --prior paper --count 64 --seed 1 -o batch.nwk", 1)
    for name in ("gnn", "lstm"):
        own, _ = printed_numbers(*PEAK, ROOT / "build" / "bench" / "bench_steps", "batch.nwk", name)
        forms = printed_numbers(*rival, "batch.nwk", name, "cpu", runs=1)[:-1]
        listed = ", ".join(f"{form:.2f}" for form in forms)
        figure = f"{own:.3f} s, {last_peak():.0f} MB"
        show(f"{name} step, 64 trees", figure, f"{min(forms) / own:.1f} x PyTorch ({listed} s)")


@contextmanager
def scratch_folder() -> Iterator[None]:
    """Work in a temporary folder, where `data` leads to the reference data."""
    data = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT.parent / "shared").resolve(strict=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("data").symlink_to(data)
        yield


def main() -> None:
    """Measure everything, in a scratch folder."""
    with scratch_folder():
        measure_estimating()
        measure_threads()
        measure_statistics()
        measure_training()
        measure_published_networks()
    subprocess.run([ROOT / "build" / "bench" / "bench_products"], check=True)


if __name__ == "__main__":
    main()
