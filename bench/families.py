#!/usr/bin/env python3
"""Measure how the models fit 218 published trees: bench/families.py [REFERENCE_DATA]"""

import os
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from choice import LEVEL, MODELS, Row, numbers, rows_of
from run import ROOT


def rows_by(line: str, recent: str, *columns: str) -> dict[str, list[Row]]:
    """Run a command on all the families, and group its rows by those columns."""
    files = " ".join(sorted(path.name for path in Path().glob("*.nwk")))
    groups = defaultdict(list)
    for row in rows_of(f"{line} {files} --species=index.tsv --recent={recent}"):
        groups[" ".join(row[column] for column in columns)].append(row)
    return groups


def show_fit(recent: str) -> None:
    """Print how often each model fits, and how often it leads."""
    models = rows_by("compare", recent, "model")
    odds = [numbers(models[model], "probability") for model in MODELS]
    leaders = [MODELS[each.index(max(each))] for each in zip(*odds, strict=True)]
    for model in MODELS:
        rows = models[model]
        timing, shape = (
            sum(p <= LEVEL for p in numbers(rows, f"adequacy_{check}"))
            for check in ("timing", "shape")
        )
        fits = sum(row["status"] in {"ok", "confounded"} for row in rows)
        print(
            f"{recent}, {model}: fits {fits}, timing rejects {timing}, shape rejects {shape}, "
            f"leads in {leaders.count(model)}"
        )
    trees = zip(*(models[model] for model in MODELS[:3]), strict=True)
    fitted = sum(any(row["status"] == "ok" for row in tree) for tree in trees)
    distorted = sum(p > 0.9 for p in numbers(models["bd"], "recent_probability"))
    print(f"{recent}: one of the first three fits {fitted}; {distorted} are surely distorted")


def show_rates() -> None:
    """Print how the estimates and their statuses move with the setting."""
    plain, auto = (rows_by("estimate", recent, "model", "parameter") for recent in ("none", "auto"))
    for name in ("bd lambda", "bd mu", "bd net", "bd turnover", "ddd K"):
        before, after = (numbers(rows[name], "estimate") for rows in (plain, auto))
        ratio = median(new / old for new, old in zip(after, before, strict=True))
        ok = [sum(row["status"] == "ok" for row in rows[name]) for rows in (plain, auto)]
        print(
            f"{name}: median {median(before):.3g} to {median(after):.3g}, ratio {ratio:.2f}, "
            f"ok in {ok[0]} to {ok[1]}"
        )
    print(f"tdbd is added for {len(plain['tdbd mu'])} to {len(auto['tdbd mu'])}")


def main(data: str = str(ROOT.parent / "shared")) -> None:
    """Print all the figures."""
    os.chdir(Path(data, "trees", "condamine"))
    show_fit("auto")
    show_fit("none")
    show_rates()


if __name__ == "__main__":
    main(*sys.argv[1:])
