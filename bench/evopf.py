#!/usr/bin/env python3
"""Train a small EvoPF, and measure its error beside NJ's: bench/evopf.py FOLDER [EPOCHS]

Everything runs on one core. The networks stay in FOLDER, and a second run goes on from there.
"""

import csv
import io
import math
import os
import resource
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

from run import PHYLONN

DESIGN = "--architecture evopf --width 32 --pair-width 32 --outer-width 8 --heads 2 --depth 3"
SITES, TESTS = 200, 500
# Other lengths, each with the alignments that it is fine-tuned on.
TUNINGS = {50: 5000, 600: 600}


def phylonn(line: str) -> str:
    """Give the output of a command."""
    words = [str(PHYLONN), *shlex.split(line), "--threads=1", "--device=cpu", "--quiet"]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout


def cpu_seconds() -> float:
    """Give the time of all the commands so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def train(name: str, options: str) -> str:
    """Give the file of a network, which is trained unless it is there."""
    file = f"{name}.safetensors"
    if not Path(file).exists():
        start = cpu_seconds()
        phylonn(f"train-sequences {options} --taxa 10 --fresh --resume --log {name}.tsv -o {file}")
        print(f"{file}: {cpu_seconds() - start:.0f} CPU seconds", flush=True)
    return file


def errors(sites: int, options: str) -> list[dict[str, str]]:
    """Give each test alignment's row of distances from its true tree."""
    trees = (phylonn(f"infer {sites}/{i + 1}.fasta --samples 0 {options}") for i in range(TESTS))
    Path("inferred.nwk").write_text("".join(trees), encoding="utf-8")
    table = phylonn(f"treedist {sites}.nwk inferred.nwk --format csv")
    return list(csv.DictReader(io.StringIO(table)))


def summary(rows: list[dict[str, str]], column: str) -> str:
    """Give a mean and its standard error."""
    values = [float(row[column]) for row in rows]
    return f"{statistics.fmean(values):.3f} ± {statistics.stdev(values) / math.sqrt(TESTS):.3f}"


def main(folder: str, epochs: str = "34") -> None:
    """Train, fine-tune, and print a table."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    base = train("base", f"{DESIGN} --sites {SITES} --count 5000 --epochs {epochs} --seed 1")
    tuning = f"--from {base} --epochs 1 --seed 2"
    tuned = {
        sites: train(f"tuned-{sites}", f"{tuning} --sites {sites} --count {count}")
        for sites, count in TUNINGS.items()
    }
    print("| sites | method | nRF | KF |\n|---|---|---|---|")
    for sites in sorted([SITES, *TUNINGS]):
        source = f"--taxa 10 --sites {sites} --count {TESTS} --seed 20270101"
        phylonn(f"evolve {source} --folder {sites} --truth {sites}.nwk")
        methods = {"NJ": "--method nj", "EvoPF": f"--network {base}"}
        if sites in tuned:
            methods["EvoPF, fine-tuned"] = f"--network {tuned[sites]}"
        for name, options in methods.items():
            rows = errors(sites, options)
            print(f"| {sites} | {name} | {summary(rows, 'nrf')} | {summary(rows, 'kf')} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
