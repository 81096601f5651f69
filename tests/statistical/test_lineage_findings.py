"""`shifts` and `traits` find what is clearly there, and do not find what is not."""

import statistics
import unittest
from pathlib import Path

from command_case import CommandCase, rows_of

Row = dict[str, str]
TRAIT_RATES = "lambda=0.3,mu=0.02,trend=0,jump=0,drift=0,q01=0.06,q10=0.06,mu_effect=0"


class Findings(CommandCase):
    def rows(self, line: str) -> list[Row]:
        return list(rows_of(self.run_command(f"{line} --samples 50 --format csv").stdout))

    def simulate(self, line: str, count: int, sizes: range) -> list[str]:
        """Write and return the first few simulated trees whose size is in a range."""
        trees = self.run_command(f"simulate {line} --count 60 --seed 1").stdout.split()
        kept = [tree for tree in trees if tree.count("(") + 1 in sizes][:count]
        self.assertEqual(len(kept), count)
        Path("trees.nwk").write_text("\n".join(kept))
        return kept

    def graft(self, fast: str, slow: str) -> None:
        """Write a tree of age 20, in which a young subclade hangs from a long branch."""
        fast, slow = (tree[: tree.rindex(")") + 1] for tree in (fast, slow))
        Path("joined.nwk").write_text(f"({fast.replace('t', 'fast')}:17,{slow}:1);")

    def test_a_fast_subclade_is_found_with_its_rates(self) -> None:
        slow = self.simulate("--model bd --at lambda=0.16,mu=0 --age 19", 3, range(30, 50))
        fast = self.simulate("--model bd --at lambda=1,mu=0 --age 3", 3, range(30, 50))
        for young, old in zip(fast, slow, strict=True):
            self.graft(young, old)
            shift = self.rows("shifts joined.nwk")[0]
            self.assertGreater(float(shift["differ"]), 0.95)
            self.assertEqual(int(shift["tips"]), young.count(",") + 1)
            self.assertRegex(shift["branch"], r"^fast\d+,fast\d+$")
            self.assertTrue(0.6 < float(shift["lambda_inside"]) < 1.7, shift)
            self.assertTrue(0.1 < float(shift["lambda_outside"]) < 0.27, shift)
            self.assertGreater(float(shift["jump_ratio"]), 2)

    def test_constant_rates_and_a_sharp_slowdown_are_not_taken_for_shifts(self) -> None:
        for model in ("bd --at lambda=0.4,mu=0.1", "ddd --at lambda=1.5,mu=0.05,K=60"):
            self.simulate(f"--model {model}", 6, range(40, 80))
            rows = self.rows("shifts trees.nwk")
            differ = [float(row["differ"]) for row in rows]
            self.assertLess(max(differ), 0.95, model)
            self.assertLess(statistics.median(differ), 0.5, model)
            slowed = sum("slowed sharply" in row["note"] for row in rows)
            self.assertEqual(slowed > 3, model.startswith("ddd"))

    def ratios(self, effect: float, age: float) -> list[Row]:
        line = f"--model dependent --at {TRAIT_RATES},lambda_effect={effect} --age {age}"
        self.simulate(line, 4, range(100, 250))
        rows = self.rows("traits trees.nwk")
        return [row for row in rows if row["parameter"] == "lambda_ratio"]

    def test_a_trait_that_quadruples_speciation_is_found_and_a_neutral_one_is_not(self) -> None:
        strong, neutral = self.ratios(1.4, 9), self.ratios(0, 15)
        self.assertEqual((len(strong), len(neutral)), (4, 4))
        self.assertGreater(statistics.median(float(row["dependent"]) for row in strong), 0.9)
        self.assertTrue(2.5 < statistics.median(float(row["estimate"]) for row in strong) < 6)
        self.assertLess(max(float(row["dependent"]) for row in neutral), 0.9)
        covered = sum(float(row["lower"]) < 1 < float(row["upper"]) for row in neutral)
        self.assertGreaterEqual(covered, 3)


if __name__ == "__main__":
    unittest.main()
