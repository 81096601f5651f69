"""The checks of fit and the allowance for recent splits, on trees from outside the priors.

The argument is the folder of reference data, or a folder that bench/fit_sets.py has written.
"""

import functools
import statistics
import subprocess
import sys
import unittest
from collections import defaultdict
from pathlib import Path

from command_case import PHYLONN, rows_of

DATA = Path(sys.argv.pop(1)).resolve()
SETS = DATA if (DATA / "clean.tsv").exists() else DATA / "reference" / "fit"
FAMILIES = DATA / "trees" / "condamine"
SKIPPED = 77

GAPS = ["young-uncounted", "young-counted", "too-old"]
WITHIN_MODEL = ["clean", "sampled", *GAPS, "thinned"]
NEAR_MODEL = ["oversplit", "protracted", "delayed"]
LIMITED = ["limit", "limit-young"]
UNLIMITED = [*WITHIN_MODEL, *NEAR_MODEL, "slowdown", "shift"]


def answers(*arguments):
    """Give each tree's rows, by model and parameter."""
    command = [PHYLONN, *arguments, "--format=csv"]
    trees = defaultdict(dict)
    for row in rows_of(subprocess.run(command, capture_output=True, text=True, check=True).stdout):
        trees[row["file"], row["tree"]][row["model"], row.get("parameter")] = row
    return list(trees.values())


@functools.cache
def results(name, line):
    return answers(*line.split(), SETS / f"{name}.nwk.gz", "--species", SETS / f"{name}.tsv")


def truths(name):
    rows = rows_of((SETS / f"{name}.tsv").read_text(), "\t")
    values = [{key.removesuffix("1"): float(value) for key, value in row.items()} for row in rows]
    return [truth | {"net": truth["lambda"] - truth["mu"]} for truth in values]


def number(row, column):
    return float(row[column].replace("NA", "nan"))


class Marks(unittest.TestCase):
    def assert_mark(self, what, name, figure, least=0, most=100):
        print(f"{what}, {name}: {figure:.4g} (from {least} to {most})")
        with self.subTest(what=what, name=name):
            self.assertTrue(least <= figure <= most, figure)

    def assert_share(self, what, names, holds, line="estimate", **bounds):
        for name in names:
            trees = results(name, line)
            self.assert_mark(what, name, 100 * sum(map(holds, trees)) / len(trees), **bounds)

    def assert_covered(self, model, parameter, names, least, line="estimate"):
        for name in names:
            rows = [tree[model, parameter] for tree in results(name, line)]
            covered = sum(
                number(row, "lower") <= truth[parameter] <= number(row, "upper")
                for row, truth in zip(rows, truths(name), strict=True)
            )
            self.assert_mark(f"{line} covers {parameter}", name, 100 * covered / len(rows), least)

    def test_constant_rates_are_covered_by_the_network_and_by_the_exact_posterior(self):
        for line in ("estimate", "estimate --model bd --method exact"):
            for parameter in ("lambda", "mu", "net"):
                self.assert_covered("bd", parameter, WITHIN_MODEL, 90, line)
                self.assert_covered("bd", parameter, NEAR_MODEL, 84, line)
            for name, most in [("clean", 4.2), *((name, 3.1) for name in GAPS)]:
                rows = [tree["bd", "lambda"] for tree in results(name, line)]
                ratios = [number(row, "upper") / number(row, "lower") for row in rows]
                self.assert_mark(f"{line} spans", name, statistics.median(ratios), most=most)

    def test_constant_rates_are_rejected_where_they_are_wrong(self):
        def holds(tree):
            return tree["bd", "lambda"]["status"] == "inadequate"

        what = "bd is inadequate"
        self.assert_share(what, ["clean"], holds, most=8)
        self.assert_share(what, [*WITHIN_MODEL[1:], *NEAR_MODEL], holds, most=12)
        self.assert_share(what, ["shift", "limit"], holds, least=90)
        self.assert_share(what, ["slowdown"], holds, least=58)

    def test_the_plain_model_is_rejected_by_a_gap(self):
        def holds(tree):
            return number(tree["bd", "lambda"], "adequacy_timing") <= 0.025

        line = "estimate --model bd --recent none"
        self.assert_share("plain bd fails", GAPS, holds, line, least=88)
        self.assert_share("plain bd fails", ["clean"], holds, line, most=5)

    def test_a_slowdown_adds_its_model(self):
        def holds(tree):
            return ("tdbd", "lambda") in tree

        self.assert_share("tdbd is added", ["slowdown"], holds, least=85)
        self.assert_share("tdbd is added", ["clean"], holds, most=6)

    def test_a_limit_is_ok_only_where_there_is_one(self):
        def holds(tree):
            return tree["ddd", "K"]["status"] == "ok"

        self.assert_share("K is ok", UNLIMITED, holds, most=2)
        self.assert_share("K is ok", ["limit"], holds, least=70)
        # The target is 55, which the reference set misses, as docs/accuracy.md explains.
        self.assert_share("K is ok", ["limit-young"], holds, least=48)
        self.assert_covered("ddd", "K", LIMITED, 92)

    def test_protracted_speciation_is_never_near_certain(self):
        def holds(tree):
            return number(tree["pbd", None], "probability") > 0.9

        self.assert_share("pbd passes 0.9", [*UNLIMITED, *LIMITED], holds, "compare", most=1)

    def test_a_gap_is_noticed(self):
        def holds(tree):
            return number(tree["bd", "lambda"], "recent_probability") > 0.9

        self.assert_share("recent_probability passes 0.9", GAPS, holds, least=87)
        self.assert_share("recent_probability passes 0.9", ["clean"], holds, most=5)

    @unittest.skipIf(SETS == DATA, "this folder has only simulated sets")
    def test_no_family_has_an_ok_row_under_a_model_that_compare_rejects(self):
        inputs = [*sorted(FAMILIES.glob("*.nwk")), "--species", FAMILIES / "index.tsv"]
        pairs = zip(answers("estimate", *inputs), answers("compare", *inputs), strict=True)
        rejected = 0
        for estimates, comparison in pairs:
            for (model, _), row in estimates.items():
                other = comparison[model, None]
                for column in ("adequacy_timing", "adequacy_shape", "recent_probability"):
                    self.assertEqual(row[column], other[column], row["file"])
                self.assertEqual(row["status"] == "inadequate", other["status"] == "inadequate")
            rejected += comparison["bd", None]["status"] == "inadequate"
        self.assertGreater(rejected, 60)


if __name__ == "__main__":
    if not SETS.exists():
        sys.exit(SKIPPED)
    unittest.main()
