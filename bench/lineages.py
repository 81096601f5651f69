#!/usr/bin/env python3
"""Measure the accuracy and the speed of `shifts` and `traits`: bench/lineages.py PART [options]

It needs a finished build/, and for the times an idle machine. Simulated trees are kept in the
folder --cache, so remove that if a simulator or a prior changes.
"""

import argparse
import os
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

import lineage_speed
from choice import LEVEL, Row, rows_of
from lineage_scores import (
    DIFFER_CLAIMED_AT,
    Score,
    is_refused,
    number,
    scenarios_of,
    score_trait,
    shift_scores,
    show_table,
    tip_scores,
    trait_scores,
)
from lineage_sets import (
    alike_trees,
    averaged_trees,
    cached,
    fresh_trees,
    grouped,
    read_table,
    write_table,
)
from lineage_trees import add_neutral_trait, parse
from run import ROOT, show

Settings = argparse.Namespace
WHALES = "data/trees/wild/whales.tre"


def published_scores(folder: Path) -> dict[str, dict[str, Score]]:
    """Give the scores of BAMM, if the set has them."""
    if not (folder / "errors.tsv").exists():
        return {}
    scores = {}
    for row in grouped(read_table(folder / "errors.tsv"), "method")["BAMM"]:
        score = {name: number(row[name]) for name in list(row)[3:]}
        scores[row["tree"]] = score | {"claims": score["differ"] >= DIFFER_CLAIMED_AT}
    return {"BAMM": scores}


def measure_set(folder: Path, settings: Settings) -> None:
    """Print the scores of both commands on a set of the five scenarios."""
    groups = scenarios_of(folder)
    neutral = [tree for name, trees in groups.items() if name != "trait" for tree in trees]
    groups["all but trait"] = neutral
    if settings.only != "traits":
        tips, shifts = tip_scores(folder, settings.options), shift_scores(folder, settings.options)
        others = published_scores(folder)
        show_table("tip rates", groups, {"": tips} | others, "error coverage width net_error")
        show_table(
            "shifts", groups, {"": shifts} | others, sums="claims reported right large found"
        )
    if settings.only != "shifts":
        traits = trait_scores(folder, settings.options)
        show_table("traits", groups, {"": traits}, sums="claims covered")


def measure_testset(settings: Settings) -> None:
    """Score the test set, beside BAMM."""
    measure_set(Path("data/reference/lineages/testset"), settings)


def measure_fresh(settings: Settings) -> None:
    """Score fresh trees of the test set's five scenarios, with --count (60) of each."""
    count = settings.count or 60
    folder = settings.cache / f"fresh-{count}-{settings.seed}"
    measure_set(cached(folder, partial(fresh_trees, count, settings.seed)), settings)


def sized_folder(name: str, count: int, settings: Settings) -> tuple[Path, range]:
    """Give the folder of a set that is filtered by --tips, and the sizes that it allows."""
    low, high = settings.tips
    return settings.cache / f"{name}-{count}-{low}-{high}-{settings.seed}", range(low, high + 1)


def measure_alike(settings: Settings) -> None:
    """Count the false claims of variation on --count (200) trees each of bd, tdbd and ddd."""
    count = settings.count or 200
    folder, sizes = sized_folder("alike", count, settings)
    cached(folder, partial(alike_trees, count, sizes, settings.seed))
    scores = shift_scores(folder, settings.options)
    show_table("lineages alike", scenarios_of(folder), {"": scores}, sums="claims reported")


def measure_prior(settings: Settings) -> None:
    """Measure coverage under the models' own prior, on --count (300) trees at each sampling."""
    count = settings.count or 300
    for sampling in (1, 0.5):
        folder, sizes = sized_folder(f"prior-{sampling}", count, settings)
        cached(folder, partial(averaged_trees, count, sizes, sampling, settings.seed))
        groups = scenarios_of(folder)
        groups["all"] = [tree for trees in groups.values() for tree in trees]
        scores = tip_scores(folder, f"--sampling={sampling} {settings.options}")
        means = "coverage mu_coverage net_coverage error"
        show_table(f"sampling {sampling}", groups, {"": scores}, means)


def measure_whales(settings: Settings) -> None:
    """List the whales' shifts, and count the claims for --count (200) neutral traits on them."""
    for row in rows_of(f"shifts {WHALES} --species=89 {settings.options}"):
        print(", ".join(f"{name} {row[name]}" for name in ("differ", "branch", "tips", "ratio")))
    tree = parse(Path(WHALES).read_text())
    age, branch = 0.0, tree
    while branch.children:
        branch = branch.children[0]
        age += branch.length
    # A rate is the expected number of changes from the crown to a tip.
    rates = (0.1, 0.3, 1, 3, 10)
    groups: dict[str, list[str]] = {f"rate {rate}": [] for rate in rates} | {"all": []}
    scores = {}
    for index in range(settings.count or 200):
        rate = rates[index % len(rates)]
        add_neutral_trait(tree, rate / age, Random(f"{settings.seed} {index}"))
        write_table(Path("trait.tsv"), "tip state", ((tip.name, tip.state) for tip in tree.tips()))
        rows = rows_of(f"traits {WHALES} --species=89 --traits=trait.tsv {settings.options}")
        for group in (f"rate {rate}", "all"):
            groups[group].append(str(index))
        if not is_refused(rows):
            scores[str(index)] = score_trait(rows, 1)
    show_table("neutral traits", groups, {"": scores}, sums="claims covered")


def passes(row: Row, check: str) -> bool:
    """Say whether a row's check was made, and did not reject."""
    return number(row[f"adequacy_{check}"]) > LEVEL


def measure_families(settings: Settings) -> None:
    """Count the families, or the first --count, that have a model which its checks accept."""
    trees = lineage_speed.families_arguments(settings.count)
    compared = grouped(rows_of(f"compare {trees}"), "file")
    start = time.perf_counter()
    shifts = grouped(rows_of(f"shifts {trees} --rows=models {settings.options}"), "file")
    show("shifts with its checks", f"{time.perf_counter() - start:.1f} s")
    everyone = set(compared)
    fitting = {
        file: {row["model"] for row in rows if row["status"] == "ok"} - {"pbd"}
        for file, rows in compared.items()
    }
    alike = {file for file in everyone if fitting[file]}
    lopsided = {f for f in everyone if number(compared[f][0]["adequacy_shape"]) <= LEVEL}
    timing, shape = ({f for f in everyone if passes(shifts[f][0], c)} for c in ("timing", "shape"))
    for what, files in {
        "bd fits": {file for file in everyone if "bd" in fitting[file]},
        "bd, tdbd or ddd fits": alike,
        "the shape check rejects bd": lopsided,
        "shifts refuses": {file for file in everyone if is_refused(shifts[file])},
        "shifts passes the check of timing": timing,
        "shifts passes the check of shape": shape,
        "shifts fits": timing & shape,
        "shifts where the shape fails, else the others": (lopsided & timing & shape)
        | (alike - lopsided),
        "any of them fits": alike | (timing & shape),
    }.items():
        show(what, f"{len(files)} of {len(everyone)}")
    print("none fits:", *sorted(Path(file).stem for file in everyone - alike - (timing & shape)))


def measure_speed(settings: Settings) -> None:
    """Time all four jobs, or --only one. --count limits the test set and the families."""
    options, runs, limit = settings.options, settings.runs, settings.count
    jobs = {
        "likelihood": partial(lineage_speed.time_likelihood, settings.rscript, runs),
        "testset": partial(lineage_speed.time_test_set, options, runs, limit),
        "families": partial(lineage_speed.time_families, options, runs, limit),
        "fishes": partial(lineage_speed.time_fishes, options, runs),
    }
    for name, job in jobs.items():
        if settings.only in {None, name}:
            job()


PARTS = {
    "testset": measure_testset,
    "fresh": measure_fresh,
    "alike": measure_alike,
    "prior": measure_prior,
    "whales": measure_whales,
    "families": measure_families,
    "speed": measure_speed,
}


def absolute(path: str) -> Path:
    """Give a path that stays right when the working folder changes."""
    return Path(path).absolute()


def program(name: str) -> Path:
    """Give the absolute path of a program."""
    return absolute(shutil.which(name) or name)


def main() -> None:
    """Measure one part, in a temporary folder where `data` is the reference data."""
    parts = "\n".join(f"  {name:<10}{part.__doc__}" for name, part in PARTS.items())
    parser = argparse.ArgumentParser(
        description=f"{__doc__}\n{parts}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("part", choices=PARTS)
    add("--data", type=absolute, default=ROOT.parent / "shared", help="the reference data")
    add("--cache", type=absolute, default=ROOT / "build" / "lineage-sets")
    add("--count", type=int, help="the number of trees or traits")
    add("--seed", type=int, default=1, help="the seed of the simulated trees and traits")
    add("--tips", type=int, nargs=2, default=(50, 500), help="the sizes for alike and prior")
    add("--only", choices=["shifts", "traits", "likelihood", "testset", "families", "fishes"])
    add("--options", default="", help="more options for shifts and traits: --options=--samples=500")
    add("--runs", type=int, default=3, help="a time is the median of this many")
    add("--rscript", type=program, help="an Rscript that has the package castor")
    settings = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("data").symlink_to(settings.data)
        PARTS[settings.part](settings)


if __name__ == "__main__":
    main()
