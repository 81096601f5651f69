"""Dated trees with true rates, and a simulator of them that shares nothing with the library's.

The five scenarios are those of reference/lineages/README.md. None has its rates on a grid.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

SCENARIOS = ["constant", "clade", "jumps", "drift", "trait"]
CROWN_AGE, FEWEST_TIPS, MOST_TIPS = 10.0, 100, 500
# A clade of this many species is sure to leave too many tips.
MOST_SPECIES = 1200


@dataclass(eq=False)
class Branch:
    """A branch with all that descends from it. Its rates and state are those at its young end."""

    length: float = 0
    children: list["Branch"] = field(default_factory=list)
    name: str = ""
    speciation: float = 0
    extinction: float = 0
    state: int = 0
    # The speciation rate after each jump along it, over the rate before.
    ratios: list[float] = field(default_factory=list)

    def walk(self) -> Iterator["Branch"]:
        """Give it and its descendants, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()

    def tips(self) -> list["Branch"]:
        """Give its tips from left to right."""
        return [branch for branch in self.walk() if not branch.children]

    def newick(self) -> str:
        """Give the text of its subtree, without its own length."""
        inner = ",".join(f"{child.newick()}:{child.length:.10f}" for child in self.children)
        return f"({inner})" if inner else self.name


def parse(newick: str) -> Branch:
    """Read Newick that has no quotes or comments."""
    path = [Branch()]
    for token in re.findall(r"[(),]|:?[^(),:;\s]+", newick):
        if token in ",)":
            path.pop()
        if token in "(,":
            path[-1].children.append(Branch())
            path.append(path[-1].children[-1])
        elif token.startswith(":"):
            path[-1].length = float(token[1:])
        elif token != ")":
            path[-1].name = token
    return path[0]


def log_uniform(random: Random, low: float, high: float) -> float:
    """Draw a number whose log is uniform."""
    return low * math.pow(high / low, random.random())


@dataclass
class Process:
    """How the rates of a clade change as it grows."""

    random: Random
    jump: float = 0
    # The mean and deviation of the log of the factor that a daughter's rates get.
    step: tuple[float, float] = (0, 0)
    # The rates of leaving states 0 and 1. State 1 doubles speciation.
    leaving: tuple[float, float] = (0, 0)

    def draw_rates(self, branch: Branch) -> None:
        """Give a branch the rates that follow a jump."""
        branch.speciation = self.random.lognormvariate(math.log(0.5), 0.7)
        branch.extinction = branch.speciation * self.random.uniform(0, 0.7)

    def split(self, parent: Branch) -> list[Branch]:
        """Give a branch its two daughters."""
        for _ in range(2):
            factor = self.random.lognormvariate(*self.step)
            parent.children.append(
                Branch(
                    speciation=parent.speciation * factor,
                    extinction=parent.extinction * factor,
                    state=parent.state,
                )
            )
        return parent.children

    def grow(self, founders: list[Branch], time: float) -> list[Branch]:
        """Grow branches for a time, and give those then alive, or none if they are too many."""
        waiting = [(branch, time) for branch in founders]
        living: list[Branch] = []
        while waiting:
            if len(living) > MOST_SPECIES or len(waiting) > MOST_TIPS:
                return []
            branch, left = waiting.pop()
            rates = [branch.speciation, branch.extinction, self.jump, self.leaving[branch.state]]
            wait = self.random.expovariate(sum(rates))
            branch.length += min(wait, left)
            if wait >= left:
                living.append(branch)
                continue
            (event,) = self.random.choices(["birth", "death", "jump", "change"], rates)
            if event == "birth":
                waiting += [(child, left - wait) for child in self.split(branch)]
            elif event == "jump":
                self.draw_rates(branch)
                branch.ratios.append(branch.speciation / rates[0])
            elif event == "change":
                branch.speciation *= 0.5 if branch.state else 2
                branch.state = 1 - branch.state
            if event in {"jump", "change"}:
                waiting.append((branch, left - wait))
        return living


def begin(scenario: str, random: Random) -> tuple[Process, Branch]:
    """Draw the parameters of a scenario, and its root."""
    process, root = Process(random), Branch()
    if scenario == "jumps":
        process.jump = 0.02
        process.draw_rates(root)
        return process, root
    low, high, most_turnover = {
        "constant": (0.35, 0.55, 0.6),
        "clade": (0.25, 0.42, 0.5),
        "drift": (0.3, 0.6, 0.5),
        "trait": (0.2, 0.35, 0.5),
    }[scenario]
    turnover = random.uniform(0, most_turnover)
    root.speciation = random.uniform(low, high) / (1 - turnover)
    root.extinction = root.speciation * turnover
    if scenario == "drift":
        deviation = random.uniform(0.1, 0.3)
        process.step = (math.log(random.uniform(0.95, 1)) - deviation**2 / 2, deviation)
    if scenario == "trait":
        process.leaving = (log_uniform(random, 0.03, 0.15), log_uniform(random, 0.03, 0.15))
    return process, root


def prune(branch: Branch, sampled: set[Branch]) -> Branch | None:
    """Give the subtree of the sampled tips, or None if it has none."""
    kept = [left for child in branch.children if (left := prune(child, sampled))]
    if len(kept) == 1:
        only = kept[0]
        return replace(only, length=branch.length + only.length, ratios=branch.ratios + only.ratios)
    return replace(branch, children=kept) if kept or branch in sampled else None


def is_balanced(tree: Branch) -> bool:
    """Say whether the rarer state has a tenth of the tips or more."""
    states = [tip.state for tip in tree.tips()]
    return 10 * min(states.count(0), states.count(1)) >= len(states)


def add_neutral_trait(tree: Branch, rate: float, random: Random) -> None:
    """Evolve a trait that changes at this rate each way, until it is balanced."""
    while True:
        tree.state = random.randrange(2)
        for parent in tree.walk():
            for child in parent.children:
                changes = random.random() < -math.expm1(-2 * rate * child.length) / 2
                child.state = parent.state ^ changes
        if is_balanced(tree):
            return


def attempt(scenario: str, sampling: float, random: Random) -> Branch | None:
    """Grow one tree at fresh parameters. Give None if it breaks the scenario's rules."""
    process, root = begin(scenario, random)
    shift_age = random.uniform(2, 5) if scenario == "clade" else 0
    living = process.grow(process.split(root), CROWN_AGE - shift_age)
    if living and shift_age:
        fast = random.choice(living)
        fast.ratios.append(random.uniform(2, 4))
        fast.speciation *= fast.ratios[0]
        living = process.grow(living, shift_age)
    sampled = {branch for branch in living if random.random() < sampling}
    if not FEWEST_TIPS <= len(sampled) <= MOST_TIPS:
        return None
    tree = prune(root, sampled)
    if not tree or tree.length:  # One side of the crown left no tip.
        return None
    shifted = sum(len(branch.tips()) for branch in tree.walk() if branch.ratios)
    if scenario == "clade" and not 20 <= shifted <= 0.7 * len(sampled):
        return None
    return tree if scenario != "trait" or is_balanced(tree) else None


def simulate(scenario: str, sampling: float, random: Random) -> Branch:
    """Give a tree of a scenario, whose tips have names and a trait."""
    while not (tree := attempt(scenario, sampling, random)):
        pass
    for number, tip in enumerate(tree.tips(), 1):
        tip.name = f"t{number}"
    if scenario != "trait":
        add_neutral_trait(tree, log_uniform(random, 0.01, 0.1), random)
    return tree
