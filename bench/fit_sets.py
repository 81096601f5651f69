#!/usr/bin/env python3
"""Simulate fresh sets of trees for the checks of fit: bench/fit_sets.py FOLDER [TREES [SEED]]

docs/accuracy.md describes the sets. They share no code with the library's own simulators, and most
of them lie outside its priors. tests/statistical/test_fit_marks.py scores them.
"""

import gzip
import math
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

AGE = 30.0
SIZES = range(50, 201)
MOST_LIVING = 1500
Truth = dict[str, float]
draw = random.Random()


@dataclass(eq=False)
class Node:
    """A tip, or a split of some age."""

    age: float = 0
    children: list["Node"] = field(default_factory=list)
    state: int = 0  # It is 1 for an incipient species, or for a lineage of a faster subclade.
    species: int = 0
    is_kept: bool = True


def log_uniform(low: float, high: float) -> float:
    """Draw a number whose logarithm is uniform."""
    return math.exp(draw.uniform(math.log(low), math.log(high)))


def nodes_of(tree: Node) -> list[Node]:
    """List all nodes, parents first."""
    nodes = [tree]
    for node in nodes:
        nodes.extend(node.children)
    return nodes


def tips_of(tree: Node) -> list[Node]:
    """List the tips."""
    return [node for node in nodes_of(tree) if not node.children]


def pruned(tree: Node) -> Node | None:
    """Give the tree of the tips that are kept, or None unless it still has its crown."""
    left: dict[Node, Node | None] = {}
    for node in reversed(nodes_of(tree)):
        below = [kept for child in node.children if (kept := left[child])]
        if not node.children:
            left[node] = node if node.is_kept else None
        else:
            left[node] = Node(node.age, below) if len(below) > 1 else next(iter(below), None)
    crown = left[tree]
    return crown if crown and crown.age == tree.age else None


# The rates of birth, death and completion of one lineage, from its age, state and living species.
Rates = Callable[[float, int, int], tuple[float, float, float]]


def living_after(root: Node, rates: Rates, most: float, shift_age: float) -> list[Node]:
    """Grow a clade from its crown, and list its living lineages. It stops early at MOST_LIVING."""
    is_protracted = root.children[1].state == 1
    living, age, species = list(root.children), AGE, 0
    while 0 < len(living) < MOST_LIVING and (age := age - draw.expovariate(most * len(living))) > 0:
        place = draw.randrange(len(living))
        node = living[place]
        if age < shift_age:
            node.state, age, shift_age = 1, shift_age, 0
            continue
        birth, death, completion = rates(age, node.state, len(living))
        event = draw.uniform(0, most)
        if event < birth:
            states = (node.state, 1 if is_protracted else node.state)
            node.age, node.children = age, [Node(0, [], state, node.species) for state in states]
            living[place] = node.children[0]
            living.append(node.children[1])
        elif event < birth + death:
            node.is_kept, living[place] = False, living[-1]
            living.pop()
        elif event < birth + death + completion:
            species += 1
            node.state, node.species = 0, species
    return living


def grow(rates: Rates, most: float, shift_age: float = 0, protracted: bool = False) -> Node | None:
    """Give a tree whose crown survives, or None if it grows too large. No rate may pass `most`."""
    while True:
        root = Node(AGE, [Node(), Node(state=int(protracted))])
        living = living_after(root, rates, most, shift_age)
        if len(living) >= MOST_LIVING:
            return None
        if protracted:  # One random lineage stands for each species.
            chosen = {node.species: node for node in draw.sample(living, len(living))}
            for node in living:
                node.is_kept = chosen[node.species] is node
        if tree := pruned(root):
            return tree


def steady(birth: float, death: float) -> Node | None:
    """Give a tree under constant rates."""
    return grow(lambda *_: (birth, death, 0), birth + death)


def constant_rates() -> tuple[Node | None, Truth]:
    """Give a clade of the right size under constant rates."""
    turnover = draw.uniform(0, 0.8)
    while True:
        birth = log_uniform(0.5, 100) / AGE
        if birth * (1 - turnover) * AGE < 10 and (tree := sized(steady(birth, birth * turnover))):
            return tree, {"lambda": birth, "mu": birth * turnover}


def sized(tree: Node | None) -> Node | None:
    """Give the tree if it has the right size."""
    return tree if tree and len(tips_of(tree)) in SIZES else None


def thinned(tree: Node, is_seen: Callable[[float], bool]) -> Node | None:
    """Remove one daughter's clade at each split that is not seen."""
    for node in nodes_of(tree)[1:]:
        if node.children and not is_seen(node.age):
            for tip in tips_of(draw.choice(node.children)):
                tip.is_kept = False
    return pruned(tree)


def without_youngest(tree: Node) -> Node | None:
    """Remove 10 to 20% of the tips, with the youngest splits."""
    ages = sorted(node.age for node in nodes_of(tree) if node.children)
    youngest = ages[round(draw.uniform(0.1, 0.2) * (len(ages) + 1))]
    return thinned(tree, lambda age: age >= youngest)


def sampled(tree: Node) -> Node | None:
    """Keep a random 60 to 90% of the tips."""
    tips = tips_of(tree)
    for tip in draw.sample(tips, round(draw.uniform(0.1, 0.4) * len(tips))):
        tip.is_kept = False
    return pruned(tree)


def too_old(tree: Node) -> Node:
    """Make every split half a million years older."""
    for node in nodes_of(tree):
        node.age += 0.5 if node.children else 0
    return tree


def oversplit(tree: Node) -> Node:
    """Add 10% more tips, which split off in the last 0.2 million years."""
    for age in sorted(
        (draw.uniform(0, 0.2) for _ in range(len(tips_of(tree)) // 10)), reverse=True
    ):
        branches = [
            child
            for node in nodes_of(tree)
            for child in node.children
            if child.age < age < node.age
        ]
        node = draw.choice(branches)
        node.age, node.children = age, [Node(node.age, node.children), Node()]
    return tree


def slow_speciation(is_protracted: bool) -> tuple[Node | None, Truth]:
    """Give a clade whose species take time to form, or to be recognised."""
    turnover, completion = draw.uniform(0, 0.8), log_uniform(0.2, 1)
    birth = draw.uniform(2, 5.5) / AGE / (1 - turnover)
    truth = {"lambda": birth, "mu": birth * turnover}
    most = birth * (1 + turnover) + completion * is_protracted
    tree = grow(
        lambda _, state, __: (birth, birth * turnover, completion * state),
        most,
        protracted=is_protracted,
    )
    if tree and not is_protracted:
        tree = thinned(tree, lambda age: draw.random() > math.exp(-completion * age))
    return sized(tree), truth


def slowdown() -> tuple[Node | None, Truth]:
    """Give a clade whose speciation falls through time, without a limit."""
    alpha, birth = draw.uniform(0.04, 0.09), log_uniform(0.01, 0.3)
    death = birth * draw.uniform(0, 0.3)
    most = birth * math.exp(alpha * AGE) + death
    tree = grow(lambda age, *_: (birth * math.exp(alpha * age), death, 0), most)
    return sized(tree), {"lambda": birth, "mu": death}


def limit() -> tuple[Node | None, Truth]:
    """Give a clade that has come near its limit."""
    birth, capacity = draw.uniform(0.4, 1), round(log_uniform(50, 200))
    death = birth * draw.uniform(0, 0.3)
    tree = grow(
        lambda _, __, living: (max(0, birth - (birth - death) * living / capacity), death, 0),
        birth + death,
    )
    is_full = tree and len(tips_of(tree)) >= 0.8 * capacity
    return tree if is_full else None, {"lambda": birth, "mu": death, "K": capacity}


def shift() -> tuple[Node | None, Truth]:
    """Give a clade in which one lineage trebled its speciation."""
    turnover = draw.uniform(0, 0.5)
    birth = draw.uniform(0.07, 0.13) / (1 - turnover)
    tree = sized(
        grow(
            lambda _, state, __: (birth * (1 + 2 * state), birth * turnover, 0),
            birth * (3 + turnover),
            shift_age=draw.uniform(6, 12),
        )
    )
    is_clear = tree and 25 <= sum(tip.state for tip in tips_of(tree)) <= 90
    return tree if is_clear else None, {"lambda": birth, "mu": birth * turnover}


# Each set's source, what is done to its trees, and whether the lost species are still counted.
SETS: dict[str, tuple[Callable[[], tuple[Node | None, Truth]], Callable[[Node], Node | None], bool]]
SETS = {
    "clean": (constant_rates, pruned, False),
    "sampled": (constant_rates, sampled, True),
    "young-uncounted": (constant_rates, without_youngest, False),
    "young-counted": (constant_rates, without_youngest, True),
    "thinned": (
        constant_rates,
        lambda tree: thinned(tree, lambda age: age >= 3 or draw.random() < 0.3),
        False,
    ),
    "too-old": (constant_rates, too_old, False),
    "oversplit": (constant_rates, oversplit, False),
    "protracted": (lambda: slow_speciation(is_protracted=True), pruned, False),
    "delayed": (lambda: slow_speciation(is_protracted=False), pruned, False),
    "slowdown": (slowdown, pruned, False),
    "limit": (limit, pruned, False),
    "limit-young": (limit, without_youngest, False),
    "shift": (shift, pruned, False),
}


def newick(node: Node) -> str:
    """Write a subtree, with its ages rounded to four decimals."""
    parts = (
        f"{newick(child)}:{round(node.age, 4) - round(child.age, 4):.4f}" for child in node.children
    )
    return f"({','.join(parts)})" if node.children else ""


def write_set(folder: Path, name: str, count: int) -> None:
    """Write the trees of one set, and their table."""
    source, change, is_counted = SETS[name]
    trees: list[str] = []
    rows: list[Truth] = []
    while len(trees) < count:
        clade, truth = source()
        species = len(tips_of(clade)) if clade else 0
        if clade and (tree := change(clade)):
            tips = len(tips_of(tree))
            trees.append(newick(tree) + ";\n")
            rows.append({"tree": len(trees), "species": species if is_counted else tips} | truth)
    (folder / f"{name}.nwk.gz").write_bytes(gzip.compress("".join(trees).encode()))
    lines = ["\t".join(rows[0]), *("\t".join(map(str, row.values())) for row in rows)]
    (folder / f"{name}.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(folder: str, count: str = "1000", seed: str = "1") -> None:
    """Write every set."""
    draw.seed(int(seed))
    Path(folder).mkdir(exist_ok=True)
    for name in SETS:
        write_set(Path(folder), name, int(count))


if __name__ == "__main__":
    main(*sys.argv[1:])
