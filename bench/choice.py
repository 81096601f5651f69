#!/usr/bin/env python3
"""Measure model choice and the checks of fit, on fresh simulations: bench/choice.py [PART...]"""

import csv
import itertools
import math
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

from run import PHYLONN

SEED = 20270107
MODELS = ["bd", "tdbd", "ddd", "pbd"]
LEVEL = 0.025
Row = dict[str, str]


def rows_of(line: str) -> list[Row]:
    """Run a command, some of whose trees may be refused."""
    command = [str(PHYLONN), *shlex.split(line), "--format=csv", "--quiet"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    return list(csv.DictReader(done.stdout.splitlines()))


def simulate(options: str, count: int) -> list[Row]:
    """Write trees.nwk and truth.csv, and give the truth."""
    line = f"simulate {options} --count={count} --seed={SEED} --truth=truth.csv -o trees.nwk"
    subprocess.run([PHYLONN, *line.split()], check=True)
    return list(csv.DictReader(Path("truth.csv").read_text(encoding="utf-8").splitlines()))


def numbers(rows: Sequence[Row], column: str) -> list[float]:
    """Give a column, with NaN where it is missing."""
    return [math.nan if row[column] == "NA" else float(row[column]) for row in rows]


def probabilities(options: str, models: int) -> list[list[float]]:
    """Give them tree by tree."""
    rows = rows_of(f"compare trees.nwk --species=truth.csv --replicates=0 {options}")
    values = numbers(rows, "probability")
    return [values[at : at + models] for at in range(0, len(values), models)]


def calibration_error(claims: Sequence[tuple[float, bool]]) -> float:
    """Give the expected calibration error, in 10 bins."""
    gaps = [0.0] * 10
    for probability, is_true in claims:
        gaps[min(int(10 * probability), 9)] += probability - is_true
    return sum(map(abs, gaps)) / len(claims)


def measure_calibration() -> None:
    """Print the confusion matrix, and how far probabilities are from frequencies."""
    table = simulate("--model=mixed --recent=auto", 40000)
    sources = [int(source) - 1 for source in numbers(table, "source")]
    pairs = zip(sources, probabilities("--budget=0.001", 4), strict=True)
    trees = [(source, odds) for source, odds in pairs if not math.isnan(sum(odds))]
    chosen = Counter((source, odds.index(max(odds))) for source, odds in trees)
    for truth, name in enumerate(MODELS):
        total = sum(chosen[truth, choice] for choice in range(4))
        shares = " ".join(f"{chosen[truth, choice] / total:.3f}" for choice in range(4))
        error = calibration_error([(odds[truth], source == truth) for source, odds in trees])
        print(f"true {name}: chosen {shares}; its calibration error {error:.4f}")
    tops = [(max(odds), odds[source] == max(odds)) for source, odds in trees]
    sure = [is_right for top, is_right in tops if top >= 0.9]
    print(f"{len(trees)} trees: calibration error of the top choice {calibration_error(tops):.4f}")
    print(f"0.9 or more for {len(sure) / len(trees):.3f}, of which right {mean(sure):.3f}")


def measure_agreement() -> None:
    """Print the distance from the exact probabilities."""
    three = "--model=bd,tdbd,ddd --recent=none"
    for model in MODELS[:3]:
        simulate(f"--model={model}", 150)
        pairs = zip(
            probabilities(f"{three} --budget=0.001", 3),
            probabilities(f"{three} --exact --budget=3", 3),
            strict=True,
        )
        gaps = [[abs(a - b) for a, b in zip(*pair, strict=True)] for pair in pairs]
        known = [gap for gap in gaps if not math.isnan(sum(gap))]
        print(
            f"{len(known)} of 150 {model} trees: mean gap {mean(map(mean, known)):.4f}, "
            f"mean largest {mean(map(max, known)):.4f}, largest {max(map(max, known)):.3f}"
        )


def rejected(rows: Sequence[Row], column: str, level: float = LEVEL) -> str:
    """Say what share of the p-values reach the level."""
    known = [p for p in numbers(rows, column) if not math.isnan(p)]
    return f"{mean(p <= level for p in known):.3f} of {len(known)}"


def measure_size() -> None:
    """Print how often each check rejects the true model."""
    for model, recent in itertools.product(MODELS, ["auto", "none"]):
        options = f"--model={model} --recent={recent}"
        simulate(options, 10000)
        rows = rows_of(f"compare trees.nwk --species=truth.csv {options} --budget=1")
        timing, shape = rejected(rows, "adequacy_timing"), rejected(rows, "adequacy_shape")
        print(f"true {model}, {recent}: timing rejects {timing}, shape {shape}")


def tree_with_shift(draw: random.Random) -> tuple[str, int]:
    """Grow 200 tips by pure birth, with one subclade that splits thrice as fast."""
    born, fast = [0.0, 0.0], [False, False]
    children: dict[int, tuple[int, int]] = {}
    living, clock, shift_at = [0, 1], 0.0, draw.randrange(3, 100)
    ends: dict[int, float] = {}
    while True:
        rates = [3 if fast[lineage] else 1 for lineage in living]
        clock += draw.expovariate(sum(rates))
        if len(living) == 200:
            break
        parent = draw.choices(living, rates)[0]
        living.remove(parent)
        ends[parent], children[parent] = clock, (len(born), len(born) + 1)
        living += children[parent]
        born += [clock, clock]
        fast += [fast[parent], fast[parent] or len(living) == shift_at]

    def newick(node: int) -> str:
        text = f"({','.join(map(newick, children[node]))})" if node in children else f"t{node}"
        return f"{text}:{ends.get(node, clock) - born[node]!r}"

    return f"({newick(0)},{newick(1)});", sum(fast[lineage] for lineage in living)


def measure_power() -> None:
    """Print how often the checks reject a model that is wrong."""
    draw = random.Random(SEED)
    trees: list[tuple[str, int]] = []
    while len(trees) < 1000:
        tree = tree_with_shift(draw)
        trees += [tree] * (50 <= tree[1] <= 150)
    Path("trees.nwk").write_text("\n".join(text for text, _ in trees), encoding="utf-8")
    rows = rows_of("compare trees.nwk --model=bd")
    found = zip(numbers(rows, "shift_tips"), trees, strict=True)
    near = mean(abs(tips - truth) <= 0.1 * truth for tips, (_, truth) in found)
    print(f"threefold subclade: shape rejects {rejected(rows, 'adequacy_shape')}")
    print(f"and names a clade within 10% of its size for {near:.3f}")
    for source in ("ddd --at=lambda=0.8,mu=0.1,K=50", "tdbd --at=lambda=0.1,alpha=0.2,mu=0"):
        simulate(f"--model={source}", 500)
        rows = rows_of("compare trees.nwk --species=truth.csv --model=bd")
        print(f"bd on {source}: timing rejects {rejected(rows, 'adequacy_timing')}")


def measure_lrtest() -> None:
    """Print the size of the likelihood-ratio test on trees of 20 to 30 tips."""
    for source in ("lambda=0.3,mu=0.05", "lambda=0.5,mu=0.3 --sampling=0.7"):
        truth = simulate(f"--model=bd --at={source}", 2000)
        texts = Path("trees.nwk").read_text(encoding="utf-8").split()
        pairs = zip(texts, truth, strict=True)
        small = [(text, row["species"]) for text, row in pairs if 20 <= int(row["tips"]) <= 30]
        small = small[:100]
        Path("trees.nwk").write_text("\n".join(text for text, _ in small), encoding="utf-8")
        counts = (f"{place},{species}" for place, (_, species) in enumerate(small, 1))
        Path("truth.csv").write_text("\n".join(["tree,species", *counts]), encoding="utf-8")
        options = f"--species=truth.csv --replicates=39 --no-power --seed={SEED}"
        rows = rows_of(f"lrtest trees.nwk {options}")
        print(f"bd at {source}: the likelihood ratio rejects {rejected(rows, 'p_value', 0.05)}")


PARTS: dict[str, Callable[[], None]] = {
    "calibration": measure_calibration,
    "agreement": measure_agreement,
    "size": measure_size,
    "power": measure_power,
    "lrtest": measure_lrtest,
}


def main(*parts: str) -> None:
    """Measure those parts, or all, in a scratch folder."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in parts or PARTS:
            PARTS[part]()


if __name__ == "__main__":
    main(*sys.argv[1:])
