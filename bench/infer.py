#!/usr/bin/env python3
"""Measure `infer` on fresh simulations, beside FastTree, IQ-TREE and our own BME.

It needs `fasttree` and `iqtree2`. The peers' trees are saved in FOLDER, so a second run is short.
"""

import argparse
import math
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from run import PHYLONN
from splits import Tree, errors, inner_splits, mean_and_error, splits_of, supports

SAMPLES = 50
TIMED = 20
SURE = 0.95
# The options of `evolve`, and how many alignments.
PEER_SETS = {"20 taxa": ("--taxa=20", 500), "50 taxa": ("--taxa=50", 250)}
OTHER_SETS = {
    "100 sites": ("--sites=100", 300),
    "2000 sites": ("--sites=2000", 200),
    "200 taxa": ("--taxa=200 --duplicates", 30),
    "gaps": ("--gaps=0.03", 300),
    "missing": ("--missing=0.5", 300),
    "no clock": ("--jitter=1", 300),
    "DNA": ("--model=gtr", 300),
    "DNA, 50 taxa": ("--model=gtr --taxa=50", 200),
    "DNA, missing": ("--model=gtr --taxa=40 --sites=2000 --missing=0.7", 150),
    "WAG": ("--model=wag", 200),
    "selection": ("--model=selection", 200),
}
FASTTREE = ["fasttree", "-lg", "-gamma", "-quiet", "-nopr"]
IQTREE = ["iqtree2", "-m", "LG+G4", "-T", "1", "-seed", "1", "-fast", "-redo", "-quiet"]


def output_of(*command: str | Path) -> str:
    """Run a program that must succeed."""
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def simulate(folder: Path, options: str, count: int, seed: int) -> dict[Path, Tree]:
    """Give each alignment's file, with its true tree."""
    folder.mkdir(parents=True, exist_ok=True)
    truth = folder / "truth.nwk"
    sizes = [f"--count={count}", f"--seed={seed}", *options.split()]
    output_of(PHYLONN, "evolve", *sizes, "--folder", folder, "--truth", truth)
    lines = truth.read_text().splitlines()
    return {folder / f"{number}.fasta": splits_of(line) for number, line in enumerate(lines, 1)}


def peers_trees(alignment: Path) -> dict[str, Tree]:
    """Run them, unless their trees are there already."""
    fast, scratch = alignment.with_suffix(".fasttree"), alignment.parent / "iqtree"
    thorough = alignment.with_suffix(".iqtree")
    if not fast.exists():
        fast.write_text(output_of(*FASTTREE, alignment))
    if not thorough.exists():
        output_of(*IQTREE, "-s", alignment, "-pre", scratch)
        scratch.with_suffix(".treefile").rename(thorough)
    return {"FastTree": splits_of(fast.read_text()), "IQ-TREE": splits_of(thorough.read_text())}


@dataclass
class Calibration:
    """What the samples claimed, beside the truth."""

    splits: list[tuple[float, bool]] = field(default_factory=list)
    edges: list[bool] = field(default_factory=list)
    totals: list[bool] = field(default_factory=list)

    @staticmethod
    def covers(draws: Sequence[float], truth: float) -> bool:
        """Say whether the truth ranks within the central 90%; of 50 draws, that makes 88%."""
        return abs((sum(draw < truth for draw in draws) + 0.5) / (len(draws) + 1) - 0.5) < 0.45

    def add(self, samples: Sequence[Tree], truth: Tree) -> None:
        """Count one alignment."""
        true_splits = inner_splits(truth)
        shares = supports(samples).items()
        self.splits += [(share, split in true_splits) for split, share in shares if share >= 1 / 10]
        for split, length in truth.items():
            draws = [tree[split] for tree in samples if split in tree]
            if 2 * len(draws) >= len(samples):
                self.edges.append(self.covers(draws, length))
        totals = [sum(tree.values()) for tree in samples]
        self.totals.append(self.covers(totals, sum(truth.values())))

    def show(self, *, with_table: bool) -> None:
        """Print the expected calibration error, in bins of a tenth."""
        error = 0.0
        for tenth in range(1, 10):
            inside = [pair for pair in self.splits if min(int(10 * pair[0] + 1e-9), 9) == tenth]
            claimed, true = (sum(pair[side] for pair in inside) for side in range(2))
            error += abs(claimed - true) / len(self.splits)
            if with_table and inside:
                count = len(inside)
                print(f"    {count:6} splits: {claimed / count:.3f}, true {true / count:.3f}")
        false = [not is_true for share, is_true in self.splits if share >= SURE]
        print(f"  of {len(false)} splits with a support of {SURE} or more, {mean(false):.4f} false")
        print(f"  calibration error {error:.4f}; 88% intervals cover", end=" ")
        print(f"{mean(self.edges):.3f} of edges and {mean(self.totals):.3f} of total lengths")


def measure(true_trees: dict[Path, Tree], network: Sequence[str], *, with_peers: bool) -> None:
    """Print each method's mean errors, and ours minus theirs."""
    scores: dict[str, list[tuple[float, float]]] = {}
    calibration = Calibration()
    for alignment, truth in true_trees.items():
        drawn = alignment.parent / "samples.nwk"
        command: list[str | Path] = [PHYLONN, "infer", alignment, "--threads=1"]
        best = output_of(*command, *network, f"--samples={SAMPLES}", f"--samples-out={drawn}")
        trees = {"ours": splits_of(best), "BME": splits_of(output_of(*command, "--method=bme"))}
        for name, tree in (trees | (peers_trees(alignment) if with_peers else {})).items():
            scores.setdefault(name, []).append(errors(tree, truth))
        calibration.add([splits_of(line) for line in drawn.read_text().splitlines()], truth)
    for name, theirs in scores.items():
        print(f"  {name:9}", end="")
        for column, metric in enumerate(["nRF", "KF"]):
            pairs = zip(scores["ours"], theirs, strict=True)
            gaps = mean_and_error(ours[column] - other[column] for ours, other in pairs)
            print(f" {metric} {mean(score[column] for score in theirs):.4f} ({gaps})", end="")
        print()
    calibration.show(with_table=with_peers)


def time_side_by_side(alignments: Sequence[Path]) -> None:
    """Print the mean time of whole processes, taken in turn."""
    commands: list[list[str | Path]] = [
        [PHYLONN, "infer", "--threads=1", f"--samples={SAMPLES}", "--samples-out=/dev/null"],
        [*FASTTREE],
    ]
    totals = [0.0, 0.0]
    for alignment in alignments:
        for index, command in enumerate(commands):
            start = time.perf_counter()
            output_of(*command, alignment)
            totals[index] += (time.perf_counter() - start) / len(alignments)
    print(f"  {totals[0]:.4f} s against FastTree's {totals[1]:.3f}: {totals[1] / totals[0]:.1f} x")


def main() -> None:
    """Measure the sets named, or all."""
    sets = PEER_SETS | OTHER_SETS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", action="append", choices=sets)
    parser.add_argument("--scale", type=float, default=1, help="of the number of alignments")
    parser.add_argument("--seed", type=int, default=20270108)
    parser.add_argument("--network", help="in place of the bundled one")
    parser.add_argument("--time", action="store_true", help="time it instead, on an idle machine")
    given = parser.parse_args()
    for name in given.set or (PEER_SETS if given.time else sets):
        options, count = sets[name]
        folder = given.folder / f"{given.seed}{options.replace(' ', '')}"
        everything = simulate(folder, options, count, given.seed)
        true_trees = dict(list(everything.items())[: math.ceil(count * given.scale)])
        print(f"{name}: {len(true_trees)} alignments")
        if given.time:
            time_side_by_side(list(true_trees)[:TIMED])
        else:
            network = [f"--network={given.network}"] if given.network else []
            measure(true_trees, network, with_peers=name in PEER_SETS)


if __name__ == "__main__":
    main()
