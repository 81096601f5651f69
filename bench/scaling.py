#!/usr/bin/env python3
"""Measure how time and memory grow with the tips and with the trees: bench/scaling.py

It needs build/cli/phylonn and GNU time, and fails if a ratio passes its bound. A time is the least
CPU time of several runs on one thread, less that of start-up, which would hide the growth. Memory
is the peak of the whole process.
"""

import math
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

PHYLONN = Path(__file__).resolve().parent.parent / "build" / "cli" / "phylonn"
SPECTRUM = ",".join(f"laplace_spectrum_{letter}" for letter in "aegp")
COMMANDS = {
    "read and check": "check",
    "statistics": f"stats --skip {SPECTRUM}",
    "default estimate": "estimate --model bd",
    "mle": "estimate --model bd --method mle",
    "exact": "estimate --model bd --method exact",
}
MOST_TIME_BY_TIPS, MOST_TIME_BY_TREES, MOST_MEMORY = 20, 12, 12
RUNS, COPIES = 3, 2


class Cost(NamedTuple):
    """What a run takes."""

    seconds: float
    megabytes: float


def newick(tips: int, choose_pair: Callable[[int], tuple[int, int]]) -> str:
    """Join lineages at the ages of a Yule tree. `choose_pair` gets their number."""
    draw = random.Random(tips)
    children: list[tuple[int, int] | None] = [None] * tips
    ages, lineages = [0.0] * tips, list(range(tips))
    for count in range(tips, 1, -1):
        one, other = choose_pair(count)
        children.append((lineages[one], lineages[other]))
        ages.append(ages[-1] + draw.expovariate(count))
        lineages[other] = lineages[count - 1]
        lineages[one] = len(ages) - 1
    parts: list[str] = []
    pending: list[int | str] = [len(ages) - 1]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            parts.append(node)
        elif pair := children[node]:
            first, second = (f":{ages[node] - ages[child]:.12g}" for child in pair)
            pending += [second + ")", pair[1], first + ",", pair[0], "("]
        else:
            parts.append(f"t{node}")
    return "".join(parts) + ";\n"


def caterpillar(tips: int) -> str:
    """Give a tree in which one side of each split is a tip."""
    return newick(tips, lambda count: (0, count - 1))


def balanced(tips: int) -> str:
    """Give a tree whose tips' depths differ by one at most."""

    def halves(count: int) -> tuple[int, int]:
        return count - 1 - 2 ** ((count - 1).bit_length() - 1), count - 1

    return newick(tips, halves)


def random_tree(tips: int) -> str:
    """Give a Yule tree."""
    draw = random.Random(1)

    def any_two(count: int) -> tuple[int, int]:
        one, other = sorted(draw.sample(range(count), 2))
        return one, other

    return newick(tips, any_two)


def cost(line: str) -> Cost:
    """Run a command. GNU time gives its peak, since Python's own would count for a child."""
    words = ["time", "-q", "-f", "%M", "-o", "peak", str(PHYLONN), *shlex.split(line)]
    seconds = math.inf
    for _ in range(RUNS):
        with subprocess.Popen([*words, "--threads", "1", "--quiet", "-o", os.devnull]) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: phylonn {line}")
        seconds = min(seconds, usage.ru_utime + usage.ru_stime)
    return Cost(seconds, int(Path("peak").read_text()) * 1024 / 1e6)


def simulation(model: str, tips: int, trees: int) -> str:
    """Give a command for trees of that many tips: exactly under ddd, and on average under bd."""
    at = f"lambda=5,mu=0,K={tips}" if model == "ddd" else f"lambda={math.log(tips / 2) / 10},mu=0"
    return f"simulate --model {model} --at {at} --count {trees} --seed 1"


def show(job: str, start: float, lines: list[str], most_time: float) -> bool:
    """Print a row for a run and ten times that run. Give whether it is within bounds."""
    small, large = map(cost, lines)
    first, second = small.seconds - start, large.seconds - start
    time, memory = second / first, large.megabytes / small.megabytes
    is_within = 0 < time <= most_time and memory <= MOST_MEMORY
    print(
        f"| {job} | {1e3 * first:.1f} | {1e3 * second:.1f} | {time:.1f} | {small.megabytes:.0f} "
        f"| {large.megabytes:.0f} | {memory:.1f} | {'yes' if is_within else 'NO'} |",
        flush=True,
    )
    return is_within


def heading(title: str) -> None:
    """Begin a table."""
    print(f"\n| {title} | ms | then | ratio | MB | then | ratio | within |\n" + "|---" * 8 + "|")


def by_tips(start: float) -> Iterator[bool]:
    """Go from 50,000 tips to 500,000. Smaller trees are fitted and checked by other methods."""
    heading(f"{COPIES} trees of 50,000 tips, then of 500,000")
    sizes = (50_000, 500_000)
    for shape in (balanced, caterpillar, random_tree):
        for tips in sizes:
            Path(f"{tips}.nwk").write_text(shape(tips))
        name = shape.__name__.removesuffix("_tree")
        for job, command in COMMANDS.items():
            lines = [command + f" {tips}.nwk" * COPIES for tips in sizes]
            yield show(f"{job}, {name}", start, lines, MOST_TIME_BY_TIPS)
    for model in ("bd", "ddd"):
        lines = [simulation(model, tips, COPIES) for tips in sizes]
        yield show(f"simulate, {model}", start, lines, MOST_TIME_BY_TIPS)


def by_trees(start: float) -> Iterator[bool]:
    """Go to ten times the trees, from as many as take long enough to time."""
    heading("trees of 200 tips, then ten times as many")
    counts = {
        "read and check": 2000,
        "statistics": 1000,
        "default estimate": 1000,
        "mle": 30,
        "exact": 3,
    }
    for job, count in counts.items():
        for trees in (count, 10 * count):
            Path(f"{trees}.nwk").write_text(random_tree(200) * trees)
        lines = [f"{COMMANDS[job]} {trees}.nwk" for trees in (count, 10 * count)]
        yield show(f"{job}, {count:,}", start, lines, MOST_TIME_BY_TREES)
    for model in ("bd", "ddd"):
        lines = [simulation(model, 200, trees) for trees in (2000, 20_000)]
        yield show(f"simulate, {model}, 2,000", start, lines, MOST_TIME_BY_TREES)


def main() -> None:
    """Print both tables."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        start = cost(simulation("bd", 10, 1)).seconds
        sys.exit(not all([*by_tips(start), *by_trees(start)]))


if __name__ == "__main__":
    main()
