"""Time `shifts` and the likelihood of the model `states`. A time is that of the whole process."""

import shlex
import subprocess
from pathlib import Path
from random import Random
from statistics import median

from choice import rows_of
from lineage_sets import read_table
from run import ROOT, seconds, show

# The rates of case 10 of reference/lineages/likelihood/loglik.tsv, and what castor gives there.
RATES = {"lambda0": 0.3, "lambda1": 0.6, "mu0": 0.05, "mu1": 0.1, "q01": 0.08, "q10": 0.03}
CASTOR_VALUE = -276.430055
POINTS, COPIES, CASTOR_CALLS = 1000, 200, 500


def families_arguments(limit: int | None = None) -> str:
    """Give the arguments that name the families and their counts of species."""
    folder = Path("data/trees/condamine")
    files = sorted(map(str, folder.glob("*.nwk")))[:limit]
    return f"{shlex.join(files)} --species={folder}/index.tsv"


def time_test_set(options: str, runs: int, limit: int | None) -> None:
    """Time `shifts` on each tree of the test set alone, and `traits` on them all."""
    folder = Path("data/reference/lineages/testset")
    texts = (folder / "trees.nwk").read_text().splitlines()
    times = []
    for text, row in list(zip(texts, read_table(folder / "index.tsv"), strict=True))[:limit]:
        Path("one.nwk").write_text(text)
        line = f"shifts one.nwk --species={row['species']} --threads=1 {options}"
        times.append(seconds(line, runs))
    slowest = times.index(max(times)) + 1
    show("shifts, a tree of the test set, median", f"{median(times):.3f} s")
    show("  mean", f"{sum(times) / len(times):.3f} s")
    show("  slowest", f"{max(times):.3f} s", f"tree {slowest}")
    show("  over 0.3 s", f"{sum(time > 0.3 for time in times)} of {len(times)}")
    line = f"traits {folder}/trees.nwk --species={folder}/index.tsv --traits={folder}/tips.tsv"
    each = seconds(f"{line} --trait=state --threads=1 {options}", runs) / len(texts)
    show("traits, a tree of the test set, mean", f"{each:.3f} s")


def time_families(options: str, runs: int, limit: int | None) -> None:
    """Time the families in one call."""
    line = f"shifts {families_arguments(limit)} --threads=1 {options}"
    show("shifts, the families", f"{seconds(line, runs):.1f} s")


def time_fishes(options: str, runs: int) -> None:
    """Time one large tree on one thread and on two."""
    line = f"shifts data/trees/wild/large_fishes_7824.tre --sampling=0.25 {options}"
    serial, parallel = (seconds(f"{line} --threads={count}", runs) for count in (1, 2))
    show("shifts, 7,824 fishes", f"{serial:.1f} s")
    show("  two threads", f"{parallel:.1f} s", f"{serial / parallel:.2f} x")


def time_likelihood(rscript: str | None, runs: int) -> None:
    """Time BiSSE on 185 tips. Reading the trees and writing the rows count in our time alone."""
    tree, table = (f"data/reference/lineages/likelihood/medium.{end}" for end in ("nwk", "tsv"))
    line = f"loglik --model=states --traits={table} --trait=two --density=tree --threads=1"
    point = ",".join(f"{name}={rate}" for name, rate in RATES.items())
    ours = float(rows_of(f"{line} {tree} --at={point}")[0]["loglik"])
    random = Random(1)
    points = ";".join(
        ",".join(f"{name}={rate * random.uniform(0.8, 1.2):.4f}" for name, rate in RATES.items())
        for _ in range(POINTS)
    )
    Path("copies.nwk").write_text(Path(tree).read_text() * COPIES)
    each = seconds(f"{line} copies.nwk --at={points} --format=csv", runs) / (POINTS * COPIES)
    show("loglik, BiSSE on 185 tips", f"{each * 1e6:.2f} us a point", f"gives {ours:.6f}")
    if not rscript:
        return
    rates = ",".join(map(str, RATES.values()))
    script = str(ROOT / "bench" / "castor_likelihood.R")
    command = [rscript, script, tree, table, "two", rates, str(CASTOR_CALLS)]
    theirs, time = map(float, subprocess.check_output(command).split())
    if abs(theirs - CASTOR_VALUE) > 1e-5 or abs(theirs - ours) > 1e-3:
        raise SystemExit(f"castor gives {theirs}, so it did not compute the same likelihood")
    show("  castor", f"{time * 1e6:.0f} us a point", f"gives {theirs:.6f}")
    show("  ratio", f"{time / each:.0f} x")
