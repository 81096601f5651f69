#!/usr/bin/env python3
"""Score trees of real alignments by IQ-TREE's likelihood: bench/real_trees.py FOLDER

It needs `fasttree` and `iqtree2`. Lengths and the model are refitted to each topology.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from infer import output_of
from run import PHYLONN


def log_likelihood(newick: str, model: str) -> float:
    """Of a topology for alignment.fasta."""
    Path("tree.nwk").write_text(re.sub(r"\)[^,();]*", ")", re.sub(r":[^,();]*", "", newick)))
    fixed = ["-te", "tree.nwk", "-m", model, "-me", "0.001", "-keep-ident", "-seed", "1", "-T", "1"]
    output_of("iqtree2", "-s", "alignment.fasta", *fixed, "-redo", "-quiet")
    report = Path("alignment.fasta.iqtree").read_text()
    return float(re.findall(r"Log-likelihood of the tree: (\S+)", report)[0])


def measure(path: Path) -> None:
    """Print one row of the table."""
    Path("alignment.fasta").write_text(output_of(PHYLONN, "alignment", path, "--fasta"))
    is_dna = ",dna," in output_of(PHYLONN, "alignment", path, "--format=csv")
    peer = ["-nt", "-gtr"] if is_dna else ["-lg"]
    trees = [
        output_of(PHYLONN, "infer", path),
        output_of(PHYLONN, "infer", path, "--method=bme"),
        output_of("fasttree", *peer, "-gamma", "-quiet", "-nopr", "alignment.fasta"),
    ]
    scores = (log_likelihood(tree, "GTR+F+G4" if is_dna else "LG+G4") for tree in trees)
    print(f"| `{path.name}` |", " | ".join(f"{score:.2f}" for score in scores), "|")


def main(folder: str) -> None:
    """Measure every alignment there."""
    paths = sorted(path for path in Path(folder).resolve().iterdir() if path.suffix != ".md")
    print("| alignment | ours | BME | FastTree |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for path in paths:
            measure(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
