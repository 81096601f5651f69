"""The command `simulate`, with the models whose lineages differ."""

import re
import unittest
from pathlib import Path

from command_case import CommandCase, rows_of

SIMULATE = "simulate --model dependent --range lambda=0.1:0.3 --at trend=0,jump=0.05 --seed 3"
FILES = ["trees.nwk", "truth.tsv", "tips.csv", "shifts.tsv"]


def outputs(prefix=""):
    flags = ["-o", "--truth", "--tips-out", "--shifts-out"]
    return " ".join(f"{flag} {prefix}{name}" for flag, name in zip(flags, FILES, strict=True))


class SimulateLineages(CommandCase):
    def test_the_table_of_tips_has_the_states_of_the_trees(self):
        self.run_command(f"{SIMULATE} --count 12 {outputs()}")
        annotated = [
            (str(tree), tip, state)
            for tree, text in enumerate(Path("trees.nwk").read_text().splitlines(), 1)
            for tip, state in re.findall(r"(t\d+)\[&state=(\d)\]", text)
        ]
        tips = rows_of(Path("tips.csv").read_text())
        self.assertEqual(list(tips[0]), ["tree", "tip", "lambda", "mu", "state"])
        self.assertEqual([(row["tree"], row["tip"], row["state"]) for row in tips], annotated)
        self.assertEqual({row["state"] for row in tips}, {"0", "1"})

    def test_shards_and_threads_give_the_same_files(self):
        self.run_command(f"{SIMULATE} --count 20 --threads 3 {outputs()}")
        for part in (1, 2):
            self.run_command(f"{SIMULATE} --count 20 --shard {part}/2 {outputs(part)}")
        for name in FILES:
            self.run_command(f"merge 1{name} 2{name} -o merged-{name}")
            self.assertEqual(Path(f"merged-{name}").read_text(), Path(name).read_text())

    def test_a_model_without_jumps_or_a_trait_leaves_them_out(self):
        line = "simulate --model uniform --at lambda=0.1,mu=0.05,trend=0 --seed 1 -o trees.nwk"
        tips = self.run_command(f"{line} --tips-out - --shifts-out shifts.csv").stdout
        self.assertEqual(tips.splitlines()[1], "1\tt1\t0.1\t0.05\tNA")
        self.assertEqual(Path("shifts.csv").read_text(), "tree,branch,tips,age,ratio\n")

    def test_what_cannot_use_these_models_says_so_and_loses_nothing(self):
        Path("kept").write_text("kept")
        for line, words in [
            ("estimate small.nwk --model jumps", "fit it with shifts"),
            ("compare small.nwk --model bd,dependent", "fit it with traits"),
            ("loglik small.nwk --model drift --at lambda=1", "fit it with shifts"),
            ("train --model drift -o new", "for training"),
            ("dataset --model uniform --count 5 -o new", "for a dataset"),
            ("simulate --model jumps --recent auto", "recent must be none"),
            ("simulate --model jumps --prior paper", "no prior called paper"),
            ("simulate --model jumps --dependence speciation-power", "does not apply"),
            ("simulate --model jumps --at lambda=1,mu=0", "no value for trend"),
            ("simulate --model bd --tips-out kept", "no tables of tips"),
            ("simulate --model jumps --tips-out kept --shifts-out kept", "named twice"),
            ("simulate --model jumps --tips-out -", "share standard output"),
        ]:
            self.assertIn(words, self.run_command(line, 2).stderr, line)
        line = "simulate --model uniform --at lambda=9,mu=0,trend=0 --tips-out kept"
        self.assertIn("grows too large", self.run_command(line, 1).stderr)
        self.assertEqual(Path("kept").read_text(), "kept")


if __name__ == "__main__":
    unittest.main()
