"""Trees of other packages. They are recognised by their attributes, so none has to be imported."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

Node = Any


class Arrays(NamedTuple):
    """A tree in preorder."""

    parents: list[int]
    lengths: list[float | None]
    labels: list[str | None]


def walk(
    root: Node, describe: Callable[[Node], tuple[Iterable[Node], float | None, object]]
) -> Arrays:
    """List the nodes without recursion. `describe` gives one's children, length and label."""
    arrays = Arrays([], [], [])
    waiting, seen = [(root, -1)], set()
    while waiting:
        node, parent = waiting.pop()
        if id(node) in seen:
            raise ValueError(
                "this is not a tree, because a node descends from two others or from itself"
            )
        seen.add(id(node))
        children, length, label = describe(node)
        waiting += [(child, len(arrays.parents)) for child in reversed(list(children))]
        arrays.parents.append(parent)
        arrays.lengths.append(length)
        arrays.labels.append(None if label is None else str(label))
    return arrays


def is_foreign(tree: object) -> bool:
    """Say whether it is a tree of DendroPy, Biopython or ete."""
    return any(hasattr(tree, name) for name in ("seed_node", "find_clades", "get_common_ancestor"))


def name_of(tree: Node) -> str | None:
    """Return the name of the whole tree. A clade of Biopython or a node of ete has none."""
    if hasattr(tree, "seed_node"):
        name = tree.label
    else:
        name = tree.name if hasattr(tree, "find_clades") and hasattr(tree, "rooted") else None
    return None if name is None else str(name)


def clock_rate_comment(tree: Node) -> str:
    """Return the comment that holds MrBayes' clock rate, or "" if the tree has none."""
    if hasattr(tree, "seed_node"):
        comments = [f"&{note.name}={note.value}" for note in tree.annotations] + tree.comments
    elif hasattr(tree, "find_clades"):
        comments = [getattr(tree.root, "comment", None)]
    else:
        comments = []
    for comment in map(str, comments):
        if re.match(r"&clockrate\s*=", comment):
            return "[" + re.sub(r"[][]", "?", comment) + "]"
    return ""


def arrays_of(tree: Node) -> Arrays:
    """Return the nodes of such a tree."""
    if hasattr(tree, "seed_node"):
        return walk(
            tree.seed_node,
            lambda node: (node.child_nodes(), node.edge_length, (node.taxon or node).label),
        )
    if hasattr(tree, "find_clades"):
        return walk(tree.root, lambda node: (node.clades, node.branch_length, node.name))
    arrays = walk(tree, lambda node: (node.children, node.dist, node.name))
    if set(arrays.lengths[1:]) == {1}:
        raise ValueError(
            "every branch has length 1, which is what ete gives a tree without lengths; "
            "if those lengths are real, pass the text from tree.write() instead"
        )
    return arrays
