#!/usr/bin/env python3
"""Measure the figures for clusters in docs/speed.md: bench/ranks.py

It needs a finished build/ with MPI, and two idle cores. Each rank has one thread.
"""

import re
import shlex
import statistics
import subprocess
import time
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from run import PHYLONN, scratch_folder, show

TREES, EPOCHS, BATCH, SEEDS = 500_000, 12, 512, (1, 2, 3)
TRAIN = "train --model ddd --prior paper -o net"


@dataclass
class Run:
    """The seconds of a whole job and of its median epoch, and its best validation loss."""

    whole: float
    epoch: float
    loss: float


def launch(ranks: int, line: str) -> Run:
    """Run a command under mpirun."""
    command = ["mpirun", "--oversubscribe", "-n", str(ranks), str(PHYLONN), *shlex.split(line)]
    start, ends, losses = time.perf_counter(), [], []
    with subprocess.Popen(
        [*command, "--threads", "1"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as job:
        for message in job.stderr or []:
            if found := re.search(r"validation loss (\S+)", message):
                ends.append(time.perf_counter())
                losses.append(float(found[1]))
    if job.returncode:
        raise subprocess.CalledProcessError(job.returncode, command)
    epochs = [b - a for a, b in pairwise(ends)]
    return Run(time.perf_counter() - start, statistics.median(epochs or [0]), min(losses or [0]))


def measure_training() -> None:
    """Train the default network on 1, 2 and 4 ranks, and split a step into its costs."""
    runs: dict[int, list[Run]] = {1: [], 2: [], 4: []}
    for seed in SEEDS:
        for ranks, found in runs.items():
            found.append(launch(ranks, f"{TRAIN} --count {TREES} --epochs {EPOCHS} --seed {seed}"))
    for ranks, found in runs.items():
        show(f"validation loss, {ranks} ranks", " ".join(f"{run.loss:.4f}" for run in found))
    for part in ("whole", "epoch"):
        pairs = [
            (getattr(a, part), getattr(b, part)) for a, b in zip(runs[1], runs[2], strict=True)
        ]
        show(f"training, {part}", ", ".join(f"{a:.2f} / {b:.2f} s = {a / b:.2f}" for a, b in pairs))
    step = statistics.median(run.epoch for run in runs[1]) * BATCH / TREES
    small = launch(1, f"{TRAIN} --count 20000 --epochs 4 --batch 8 --seed 1").epoch * 8 / 20000
    each = (step - small) / (BATCH - 8)
    show("a step", f"{1e6 * (small - 8 * each):.0f} us + {1e6 * each:.2f} us a tree")
    show("the weights", f"{Path('net').stat().st_size / 1e6:.2f} MB")


def measure_streams() -> None:
    """Time simulating and estimating on 1 and 2 ranks."""
    count = 50_000
    for line, output in [
        (f"simulate --model ddd --prior paper --count {count} --seed 1", "trees.nwk"),
        ("estimate trees.nwk --model ddd --prior paper --budget 1e6", "rates.csv"),
    ]:
        one, two = (launch(ranks, f"{line} -o {output}").whole for ranks in (1, 2))
        size = Path(output).stat().st_size / count
        show(line.split()[0], f"{one:.2f} / {two:.2f} s = {one / two:.2f}", f"{size:.0f} B a tree")


def main() -> None:
    """Print each figure."""
    with scratch_folder():
        measure_training()
        measure_streams()


if __name__ == "__main__":
    main()
