"""Make sets of trees with known rates, as folders like reference/lineages/testset.

A set has trees.nwk, index.tsv, tips.tsv and shifts.tsv. It is made only if its folder is not there.
"""

import csv
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from choice import Row
from lineage_trees import SCENARIOS, simulate
from run import PHYLONN, ROOT

# The prior weights with which `shifts` averages its models.
WEIGHTS = {"uniform": 0.5, "jumps": 0.25, "drift": 0.25}
BATCH = 200


@dataclass
class KnownTree:
    """A tree, with its rows of the three tables, less their column `tree`."""

    newick: str
    scenario: str
    size: int
    species: int
    tips: Sequence[Sequence[object]] = ()
    shifts: Sequence[Sequence[object]] = ()


def read_table(path: Path) -> list[Row]:
    """Read a tab-separated table."""
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def write_table(path: Path, columns: str, rows: Iterable[Sequence[object]]) -> None:
    """Write a tab-separated table."""
    lines = ("\t".join(map(str, row)) + "\n" for row in [columns.split(), *rows])
    path.write_text("".join(lines), encoding="utf-8")


def grouped(rows: Iterable[Row], column: str = "tree") -> dict[str, list[Row]]:
    """Group rows by a column. A value that no row has gives an empty group."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def cached(folder: Path, make: Callable[[], Iterable[KnownTree]]) -> Path:
    """Write a set, unless an earlier run finished it, and give its folder."""
    if (folder / "index.tsv").exists():
        return folder
    trees = list(enumerate(make(), 1))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "trees.nwk").write_text("".join(f"{tree.newick}\n" for _, tree in trees))
    tips = ([number, *row] for number, tree in trees for row in tree.tips)
    write_table(folder / "tips.tsv", "tree tip lambda mu state", tips)
    shifts = ([number, *row] for number, tree in trees for row in tree.shifts)
    write_table(folder / "shifts.tsv", "tree branch tips ratio", shifts)
    index = ([number, tree.scenario, tree.size, tree.species] for number, tree in trees)
    write_table(folder / "index.tsv", "tree scenario tips species", index)
    return folder


def fresh_trees(count: int, seed: int) -> Iterator[KnownTree]:
    """Give this many trees of each scenario. Every third keeps each species with chance 0.6."""
    for scenario in SCENARIOS:
        for number in range(1, count + 1):
            sampling = 1 if number % 3 else 0.6
            tree = simulate(scenario, sampling, Random(f"{seed} {scenario} {number}"))
            tips = [(tip.name, tip.speciation, tip.extinction, tip.state) for tip in tree.tips()]
            shifts = []
            for branch in tree.walk():
                for ratio in branch.ratios:
                    names = [tip.name for tip in branch.tips()]
                    shifts.append((",".join(names[:1] + names[1:][-1:]), len(names), ratio))
            species = round(len(tips) / sampling)
            yield KnownTree(f"{tree.newick()};", scenario, len(tips), species, tips, shifts)


def prior_trees(model: str, sizes: range, seed: int, *options: str) -> Iterator[KnownTree | None]:
    """Give trees of a model's prior without end, with None for each one of another size."""
    while True:
        seed += 1 << 32
        with tempfile.TemporaryDirectory() as scratch:
            line = f"simulate --model={model} --count={BATCH} --seed={seed} --truth=truth.tsv"
            line += " --tips-out=tips.tsv" if model in WEIGHTS else ""
            command = [str(PHYLONN), *line.split(), *options]
            texts = subprocess.check_output(command, cwd=scratch, text=True).splitlines()
            truth = read_table(Path(scratch, "truth.tsv"))
            tips = grouped(read_table(Path(scratch, "tips.tsv")) if model in WEIGHTS else [])
        for text, row in zip(texts, truth, strict=True):
            rates = [list(tip.values())[1:] for tip in tips[row["tree"]]]
            tree = KnownTree(text, model, int(row["tips"]), int(row["species"]), rates)
            yield tree if tree.size in sizes else None


def alike_trees(count: int, sizes: range, seed: int) -> Iterator[KnownTree]:
    """Give this many trees of each of three models whose lineages are all alike."""
    for model in ("bd", "tdbd", "ddd"):
        trees = filter(None, prior_trees(model, sizes, seed))
        yield from (next(trees) for _ in range(count))


def averaged_trees(count: int, sizes: range, sampling: float, seed: int) -> Iterator[KnownTree]:
    """Give trees from the prior of `shifts`, as if the model were drawn again at each rejection.

    `simulate` hides its own rejections, so a model's weight is multiplied by the share of its draws
    that `simulate` accepts.
    """
    shares = ROOT / "build" / "bench" / "bench_allowed_share"
    weights = [
        weight * float(subprocess.check_output([shares, model, str(sampling)]))
        for model, weight in WEIGHTS.items()
    ]
    random = Random(f"{seed} {sampling}")
    sources = [
        prior_trees(model, sizes, random.getrandbits(32), f"--sampling={sampling}")
        for model in WEIGHTS
    ]
    while count:
        if tree := next(random.choices(sources, weights)[0]):
            count -= 1
            yield tree
