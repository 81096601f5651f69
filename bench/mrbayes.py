#!/usr/bin/env python3
"""Compare split supports with MrBayes' on five small alignments: bench/mrbayes.py FIGURE.svg

It needs `mb`. MrBayes has its default priors, which are not ours, and four gamma classes.
"""

import os
import re
import sys
import tempfile
from pathlib import Path
from statistics import correlation, mean

from infer import output_of, simulate
from run import PHYLONN
from splits import Split, splits_of, supports

SEED = 20270109
GENERATIONS, EVERY = 200_000, 50
MODELS = {"lg": "prset aamodelpr=fixed(lg); lset rates=gamma;", "gtr": "lset nst=6 rates=gamma;"}
# The model, taxa and sites; and a colour of Okabe and Ito.
ALIGNMENTS = [
    ("lg", 8, 60, "#0072B2"),
    ("lg", 10, 100, "#56B4E9"),
    ("gtr", 10, 200, "#D55E00"),
    ("gtr", 14, 300, "#E69F00"),
    ("gtr", 18, 500, "#CC79A7"),
]
LEAST_SUPPORT = 0.05
SIDE, LEFT, TOP = 320, 60, 20
Points = list[tuple[float, float]]


def chain_supports(alignment: Path, model: str) -> list[dict[Split, float]]:
    """Give those of each of two runs, after a quarter's burn-in."""
    rows = re.findall(r">(\S+)\s+([^>]+)", alignment.read_text())
    matrix = "\n".join(f"{name} {''.join(residues.split())}" for name, residues in rows)
    Path("run.nex").write_text(
        f"#NEXUS\nbegin data; dimensions ntax={len(rows)} nchar={len(''.join(rows[0][1].split()))};"
        f" format datatype={'protein' if model == 'lg' else 'dna'}; matrix\n{matrix}\n; end;\n"
        f"begin mrbayes; set autoclose=yes nowarn=yes seed=1 swapseed=1; {MODELS[model]}\n"
        f"mcmc ngen={GENERATIONS} samplefreq={EVERY} nruns=2 nchains=1; end;\n"
    )
    output_of("mb", "run.nex")
    runs = []
    for run in (1, 2):
        trees = re.findall(r"\[&U\] (.*)", Path(f"run.nex.run{run}.t").read_text())
        named = (re.sub(r"([(,])(\d+):", r"\1T\2:", tree) for tree in trees[len(trees) // 4 :])
        runs.append(supports([splits_of(tree) for tree in named]))
    return runs


def compare(model: str, taxa: int, sites: int) -> Points:
    """Give MrBayes' support and ours for each split that either entertains."""
    options = f"--model={model} --taxa={taxa} --sites={sites}"
    ((alignment, truth),) = simulate(Path("alignment"), options, 1, SEED + taxa + sites).items()
    output_of(PHYLONN, "infer", alignment, "--samples=4000", "--samples-out=drawn.nwk")
    ours = supports([splits_of(line) for line in Path("drawn.nwk").read_text().splitlines()])
    first, second = chain_supports(alignment, model)
    rows = [
        (first.get(split, 0), second.get(split, 0), ours.get(split, 0), split in truth)
        for split in sorted(first.keys() | second.keys() | ours.keys(), key=sorted)
    ]
    rows = [row for row in rows if max(row[:3]) >= LEAST_SUPPORT]
    points = [((first + second) / 2, own) for first, second, own, _ in rows]
    theirs, own = (
        sum((point[side] - row[3]) ** 2 for point, row in zip(points, rows, strict=True))
        for side in range(2)
    )
    print(
        f"{options}: {len(points)} splits, mean gap {mean(abs(x - y) for x, y in points):.3f}; "
        f"between the two chains {mean(abs(row[0] - row[1]) for row in rows):.3f}; "
        f"squared error from the truth {own:.2f}, MrBayes' {theirs:.2f}"
    )
    return points


def draw(point_sets: list[Points]) -> str:
    """Give the scatter plot, as SVG."""
    bottom, middle = TOP + SIDE, SIDE // 2
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 390" width="600"'
        ' font-family="sans-serif" font-size="13"><rect width="600" height="390" fill="#fff"/>',
        f'<path d="M{LEFT} {TOP}V{bottom}h{SIDE}" fill="none" stroke="#000"/>',
        f'<path d="M{LEFT} {bottom}l{SIDE} -{SIDE}" stroke="#bbb"/><g text-anchor="middle">',
        f'<text x="{LEFT + middle}" y="{bottom + 40}">support from MrBayes</text>',
        f'<text transform="translate(18 {TOP + middle}) rotate(-90)">support from phylonn</text>',
    ]
    for tick in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<text x="{LEFT + SIDE * tick}" y="{bottom + 19}">{tick}</text>')
        parts.append(f'<text x="{LEFT - 20}" y="{bottom + 4 - SIDE * tick}">{tick}</text>')
    parts.append("</g>")
    for row, (model, taxa, sites, colour) in enumerate(ALIGNMENTS):
        points = point_sets[row]
        key = (LEFT + SIDE + 25, TOP + 120 + 22 * row)
        spots = [key, *((LEFT + SIDE * x, bottom - SIDE * y) for x, y in points)]
        parts.append(f'<g fill="{colour}" fill-opacity="0.8">')
        parts += (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4"/>' for x, y in spots)
        label = f"{model.upper()}, {taxa} taxa, {sites} sites"
        parts.append(f'</g><text x="{key[0] + 10}" y="{key[1] + 4}">{label}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main(figure: str) -> None:
    """Print the agreement, and write the figure."""
    path = Path(figure).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        point_sets = [compare(*setting[:3]) for setting in ALIGNMENTS]
    theirs, ours = zip(*(point for points in point_sets for point in points), strict=True)
    gaps = [abs(x - y) for x, y in zip(theirs, ours, strict=True)]
    print(f"{len(gaps)} splits: mean gap {mean(gaps):.3f}, largest {max(gaps):.3f}", end=", ")
    print(f"correlation {correlation(theirs, ours):.3f}")
    path.write_text(draw(point_sets))


if __name__ == "__main__":
    main(*sys.argv[1:])
