"""The models whose lineages differ, against the R package diversitree and on a sample from BEAST.

The argument is the folder of reference data.
"""

import sys
import unittest
from pathlib import Path

from command_case import CommandCase, rows_of

DATA = Path(sys.argv.pop(1)).resolve()
FOLDER = DATA / "reference" / "lineages" / "likelihood"
SKIPPED = 77

Row = dict[str, str]


def table(name: str) -> list[Row]:
    return list(rows_of((FOLDER / name).read_text(), "\t"))


def observations(case: Row) -> str:
    """Give the arguments that name a case's tree, trait and sampling."""
    line = f"{FOLDER / case['tree']}.nwk"
    if case["trait"] != "none":
        line += f" --traits {FOLDER / case['tree']}.tsv --trait {case['trait']}"
    shares = case["sampling"].split(",")
    if len(shares) == 1:
        return f"{line} --sampling {shares[0]}"
    return f"{line} --state-sampling " + ",".join(f"{i}={x}" for i, x in enumerate(shares))


def point(case: Row) -> str:
    states = range(len(case["lambda"].split(",")))
    names = [f"{rate}{i}" for rate in ("lambda", "mu") for i in states]
    names += [f"q{i}{j}" for i in states for j in states if i != j]
    values = ",".join(case[rate] for rate in ("lambda", "mu", "q") if case[rate] != "NA")
    settings = dict(zip(names, values.split(","), strict=True))
    settings |= {name: case[name] for name in ("jump", "spread", "drift", "coupling", "trend")}
    return ",".join(f"{name}={value}" for name, value in settings.items() if value != "NA")


def node_named(newick: str, tips: str) -> int:
    """Identify a tip, or the common ancestor of two, by its place in the text of the tree."""
    places = sorted(newick.index(f"{tip}:") for tip in tips.split(","))
    found, depth, lowest = places[0], 0, len(newick)
    for place in range(places[0], places[-1]):
        depth += (newick[place] == "(") - (newick[place] == ")")
        if newick[place] == "," and depth < lowest:
            found, lowest = place, depth
    return found


class Reference(CommandCase):
    def rows(self, line: str) -> list[Row]:
        return list(rows_of(self.run_command(f"{line} --format csv").stdout))

    def loglik(self, case: Row, kind: str = "points") -> list[Row]:
        line = f"loglik {observations(case)} --model states --at {point(case)} --density tree"
        for option in ("condition", "root", "classes", "step"):
            line += f" --{option} {case[option]}" if case[option] != "NA" else ""
        if case["clades"] != "NA":
            listed = case["clades"].replace("=", "\t").replace(";", "\n")
            Path("clades.tsv").write_text(f"clade\tsampling\n{listed}\n")
            line += " --clade-species clades.tsv"
        return self.rows(f"{line} --rows {kind}")

    def test_the_likelihoods_match(self) -> None:
        cases = table("loglik.tsv")
        self.assertEqual(len(cases), 42)
        for case in cases:
            (row,) = self.loglik(case)
            self.assertAlmostEqual(
                float(row["loglik"]), float(case["loglik"]), delta=1e-6, msg=case["case"]
            )

    def test_the_nodes_and_the_branches_match(self) -> None:
        wanted = table("nodes.tsv") + table("branches.tsv")
        compared = 0
        for case in table("loglik.tsv"):
            own = [row for row in wanted if row["case"] == case["case"]]
            if not own:
                continue
            newick = (FOLDER / f"{case['tree']}.nwk").read_text()
            found = {node_named(newick, row["branch"]): row for row in self.loglik(case, "nodes")}
            for want in own:
                got = found[node_named(newick, want.get("node") or want["branch"])]
                for column in want.keys() - {"case", "node", "branch"}:
                    if want[column] != "NA":
                        self.assertAlmostEqual(
                            float(got[column]), float(want[column]), delta=1e-6, msg=want
                        )
                compared += 1
        self.assertEqual(compared, len(wanted))

    def test_the_maxima_are_matched_or_beaten(self) -> None:
        for fit in table("fits.tsv"):
            if fit["program"] != "diversitree":
                continue
            rows = self.rows(f"traits {observations(fit)} --method mle")
            gain = float(rows[0]["loglik"]) - float(fit["loglik"])
            self.assertTrue(-1e-4 < gain < 1e-2, (gain, fit))
            for row in rows:
                name = row["parameter"].replace("q_to_", f"q{row['state']}")
                want = fit.get(name) or fit.get(name + row["state"])
                if want:
                    self.assertAlmostEqual(float(row["estimate"]), float(want), delta=3e-3)

    def test_a_sample_from_beast_is_pooled_over_a_range_of_species(self) -> None:
        sample = DATA / "trees" / "wild" / "beast2_posterior_primates.trees"
        line = f"shifts {sample} --pool --samples 50 --model uniform,jumps --rows tips --species"
        few, many = (self.rows(f"{line} {counts}") for counts in ("12:16", "200:400"))
        self.assertEqual(len(few), 3 * 12)
        self.assertIn("20 of the pooled trees", few[0]["note"])
        for low, high in zip(few, many, strict=True):
            self.assertLess(float(low["lower"]), float(low["estimate"]))
            self.assertLess(float(low["estimate"]), float(low["upper"]))
            if low["parameter"] == "lambda":
                self.assertGreater(float(high["estimate"]), 2 * float(low["estimate"]))


if __name__ == "__main__":
    if not FOLDER.exists():
        sys.exit(SKIPPED)
    unittest.main()
