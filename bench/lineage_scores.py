"""Score `shifts` and `traits` on a set of trees whose truth is known."""

import math
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean, stdev

from choice import Row, rows_of
from lineage_sets import grouped, read_table
from lineage_trees import Branch, parse

DIFFER_CLAIMED_AT, DEPENDENCE_CLAIMED_AT = 0.95, 0.9
# A shift is large if it changes speciation this many times, above this many tips.
LARGE_RATIO, LARGE_TIPS = 2, 20
Score = dict[str, float]


def number(text: str) -> float:
    """Read a cell, with NaN if it is missing."""
    return math.nan if text == "NA" else float(text)


def analyse(line: str, folder: Path, options: str) -> dict[str, list[Row]]:
    """Run a command on a set, and group its rows by tree."""
    trees, index = (shlex.quote(str(folder / name)) for name in ("trees.nwk", "index.tsv"))
    species = "" if "--sampling" in options else f"--species={index}"
    return grouped(rows_of(f"{line} {trees} {species} {options}"))


def score_tips(rows: list[Row], truth: list[Row]) -> Score:
    """Compare the estimates of one tree's tips with their true rates."""
    found = {(row["tip"], row["parameter"]): row for row in rows}
    scores = []
    for tip in truth:
        true = {"lambda": float(tip["lambda"]), "mu": float(tip["mu"])}
        true["net"] = true["lambda"] - true["mu"]
        own = {name: found[tip["tip"], name] for name in true}
        covers = {
            name: float(row["lower"]) <= true[name] <= float(row["upper"])
            for name, row in own.items()
        }
        scores.append(
            {
                "error": abs(math.log(float(own["lambda"]["estimate"]) / true["lambda"])),
                "net_error": abs(float(own["net"]["estimate"]) - true["net"]),
                "coverage": covers["lambda"],
                "mu_coverage": covers["mu"],
                "net_coverage": covers["net"],
                "width": math.log(float(own["lambda"]["upper"]) / float(own["lambda"]["lower"])),
            }
        )
    return {name: mean(score[name] for score in scores) for name in scores[0]}


def branch_named(tree: Branch, name: str) -> Branch:
    """Find the branch that one tip, or the common ancestor of two, ends."""
    wanted = set(name.split(","))
    for child in tree.children:
        if wanted <= {tip.name for tip in child.tips()}:
            return branch_named(child, name)
    return tree


def score_shifts(rows: list[Row], truth: list[Row], newick: str) -> Score:
    """Match the shifts that were reported for one tree with the true ones, to within a branch."""
    tree = parse(newick)
    parents = {child: branch for branch in tree.walk() for child in branch.children}

    def is_near(branch: Branch, others: list[Branch]) -> bool:
        parent = parents[branch]
        return not {parent, *parent.children, *branch.children}.isdisjoint(others)

    reported = [branch_named(tree, row["branch"]) for row in rows if row["branch"] != "NA"]
    true = [branch_named(tree, row["branch"]) for row in truth]
    large = [
        branch
        for branch, row in zip(true, truth, strict=True)
        if int(row["tips"]) >= LARGE_TIPS
        and not 1 / LARGE_RATIO < float(row["ratio"]) < LARGE_RATIO
    ]
    return {
        "claims": float(rows[0]["differ"]) >= DIFFER_CLAIMED_AT,
        "reported": len(reported),
        "right": sum(is_near(branch, true) for branch in reported),
        "large": len(large),
        "found": sum(is_near(branch, reported) for branch in large),
    }


def is_refused(rows: list[Row]) -> bool:
    """Say whether a tree got no answer."""
    return rows[0]["status"] in {"failed", "out_of_range", "unusable"}


def tip_scores(folder: Path, options: str) -> dict[str, Score]:
    """Give the scores of the tips' rates, for each tree that was not refused."""
    truth = grouped(read_table(folder / "tips.tsv"))
    results = analyse("shifts --rows=tips", folder, options).items()
    return {tree: score_tips(rows, truth[tree]) for tree, rows in results if not is_refused(rows)}


def shift_scores(folder: Path, options: str) -> dict[str, Score]:
    """Give the scores of the shifts in the same way."""
    truth = grouped(read_table(folder / "shifts.tsv"))
    texts = (folder / "trees.nwk").read_text().splitlines()
    return {
        tree: score_shifts(rows, truth[tree], texts[int(tree) - 1])
        for tree, rows in analyse("shifts", folder, options).items()
        if not is_refused(rows)
    }


def score_trait(rows: list[Row], true_ratio: float) -> Score:
    """Score the analysis of one trait, whose state 1 multiplies speciation by this ratio."""
    (ratio,) = (row for row in rows if (row["parameter"], row["state"]) == ("lambda_ratio", "1"))
    return {
        "claims": float(ratio["dependent"]) >= DEPENDENCE_CLAIMED_AT,
        "covered": float(ratio["lower"]) <= true_ratio <= float(ratio["upper"]),
    }


def trait_scores(folder: Path, options: str) -> dict[str, Score]:
    """Give the scores of the traits. Only that of the scenario `trait` changes the rates."""
    index = read_table(folder / "index.tsv")
    ratios = {row["tree"]: 2 if row["scenario"] == "trait" else 1 for row in index}
    line = f"traits --traits={shlex.quote(str(folder / 'tips.tsv'))} --trait=state"
    results = analyse(line, folder, options).items()
    return {tree: score_trait(rows, ratios[tree]) for tree, rows in results if not is_refused(rows)}


def scenarios_of(folder: Path) -> dict[str, list[str]]:
    """Give the trees of each scenario of a set."""
    groups = grouped(read_table(folder / "index.tsv"), "scenario")
    return {name: [row["tree"] for row in rows] for name, rows in groups.items()}


def show_row(label: str, cells: Iterable[object]) -> None:
    """Print a row of a table."""
    print(f"{label:<26}" + "".join(f"{cell!s:<16}" for cell in cells).rstrip(), flush=True)


def show_scores(
    label: str, trees: Sequence[str], scores: dict[str, Score], means: str, sums: str
) -> None:
    """Print the number of trees and of refusals, some means with their errors, and some sums."""
    known = [scores[tree] for tree in trees if tree in scores]
    cells: list[object] = [len(trees), len(trees) - len(known)]
    for name in means.split():
        values = [score[name] for score in known] or [math.nan]
        error = stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.nan
        cells.append(f"{mean(values):.3f} ({error:.3f})")
    show_row(label, cells + [round(sum(score[name] for score in known)) for name in sums.split()])


def show_table(
    title: str,
    groups: dict[str, list[str]],
    methods: dict[str, dict[str, Score]],
    means: str = "",
    sums: str = "",
) -> None:
    """Print a row for each group of trees and each method. Standard errors are in brackets."""
    print()
    show_row(title, ["trees", "refused", *means.split(), *sums.split()])
    for group, trees in groups.items():
        for method, scores in methods.items():
            if not method or scores.keys() & trees:
                show_scores(f"  {method}" if method else group, trees, scores, means, sums)
