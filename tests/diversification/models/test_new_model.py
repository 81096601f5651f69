"""A model that is one folder and one line works in every command that needs no network."""

import math
import os
import re
import shlex
import statistics
import subprocess
import unittest
from pathlib import Path

from command_case import PHYLONN, CommandCase, rows_of

TRUTH = {
    "lambda0": 0.2, "lambda1": 0.5, "q01": 0.1, "q10": 0.05,
    "jump0": 0.1, "jump1": 0.2, "root": 0.3,
}  # fmt: skip
AT = ",".join(f"{name}={value}" for name, value in TRUTH.items())
THREE_TIPS = "((A[&state=0]:1,B[&state=1]:1):2,C[&state=1]:3);\n"
# Fits that are only compared with each other leave two parameters free, to be quick.
MOSTLY_FIXED = "--fix q01=0.1,q10=0.05,jump0=0.1,jump1=0.2,root=0.3"


def along_branch(chances, length, steps=20000):
    """Solve the model's equations up a branch, by small steps of the midpoint rule."""

    def slopes(d):
        return [
            TRUTH["q01"] * (d[1] - d[0]) - TRUTH["lambda0"] * d[0],
            TRUTH["q10"] * (d[0] - d[1]) - TRUTH["lambda1"] * d[1],
        ]

    step = length / steps
    for _ in range(steps):
        middle = [d + slope * step / 2 for d, slope in zip(chances, slopes(chances), strict=True)]
        chances = [d + slope * step for d, slope in zip(chances, slopes(middle), strict=True)]
    return chances


def at_split(left, right):
    """Give the chances of two daughters under each state of their parent."""
    return [
        (1 - TRUTH[f"jump{i}"]) * left[i] * right[i]
        + TRUTH[f"jump{i}"] * (left[i] * right[1 - i] + left[1 - i] * right[i]) / 2
        for i in (0, 1)
    ]


class NewModel(CommandCase):
    def simulate(self, count, seed=4):
        self.run_command(f"simulate --model trait --at {AT} --count {count} --seed {seed} -o t.nwk")
        return Path("t.nwk").read_text().splitlines()

    def rows(self, line, status=0):
        return rows_of(self.run_command(f"{line} --format csv", status).stdout)

    def test_the_likelihood_equals_a_plain_solution_of_its_equations(self):
        Path("t.nwk").write_text(THREE_TIPS)
        pair = at_split(along_branch([1, 0], 1), along_branch([0, 1], 1))
        pair = [TRUTH[f"lambda{i}"] * pair[i] for i in (0, 1)]
        crown = at_split(along_branch(pair, 2), along_branch([0, 1], 3))
        expected = math.log((1 - TRUTH["root"]) * crown[0] + TRUTH["root"] * crown[1])
        (row,) = self.rows(f"loglik t.nwk --model trait --at {AT} --density tree")
        self.assertAlmostEqual(float(row["loglik"]), expected, places=7)

    def test_simulated_trees_have_states_and_agree_with_the_likelihood(self):
        for tree in self.simulate(600):
            self.assertEqual(len(re.findall(r"t\d+\[&state=[01]\]", tree)), tree.count(",") + 1)
        # At the true parameters, the slope of the log-likelihood has a mean of 0.
        for name, value in TRUTH.items():
            points = [AT.replace(f"{name}={value}", f"{name}={value + h}") for h in (-1e-4, 1e-4)]
            rows = self.rows(f"loglik t.nwk --model trait --at {points[0]} --at {points[1]}")
            values = [float(row["loglik"]) for row in rows]
            slopes = [high - low for low, high in zip(values[::2], values[1::2], strict=True)]
            error = statistics.stdev(slopes) / math.sqrt(len(slopes))
            self.assertLess(abs(statistics.mean(slopes)), 3.5 * error, name)

    def test_the_maximum_has_seven_parameters_and_a_row_for_each_split(self):
        (tree,) = self.simulate(1)
        rows = self.rows("estimate t.nwk --model trait --method mle")
        self.assertEqual([row["parameter"] for row in rows[:7]], list(TRUTH))
        (truth,) = self.rows(f"loglik t.nwk --model trait --at {AT}")
        self.assertGreater(float(rows[0]["loglik"]), float(truth["loglik"]))
        for row in rows[:7]:
            self.assertLessEqual(float(row["lower"]), float(row["estimate"]))
            self.assertGreaterEqual(float(row["upper"]), float(row["estimate"]))
        self.assertEqual(len({row["branch"] for row in rows[7:]}), tree.count(","))

    def test_a_nodes_row_names_its_branch_and_holds_its_value(self):
        Path("t.nwk").write_text(THREE_TIPS)
        others = AT.replace("root=0.3", "").strip(",")
        rows = self.rows(f"estimate t.nwk --model trait --method mle --fix {others}")
        self.assertEqual([row["branch"] for row in rows], ["NA"] * 7 + ["A,C", "A,B"])
        pair = at_split(along_branch([1, 0], 1), along_branch([0, 1], 1))
        pair = [TRUTH[f"lambda{i}"] * pair[i] for i in (0, 1)]
        self.assertAlmostEqual(float(rows[-1]["estimate"]), pair[1] / sum(pair), places=7)

    def test_the_default_is_the_exact_posterior_which_covers_the_truth(self):
        self.simulate(1)
        rows = self.rows("estimate t.nwk --model trait --samples 500 --samples-out draws.csv")
        self.assertEqual({row["method"] for row in rows}, {"exact"})
        for row in rows[:7]:
            self.assertLess(float(row["lower"]), TRUTH[row["parameter"]])
            self.assertGreater(float(row["upper"]), TRUTH[row["parameter"]])
        for row in rows[7:]:
            self.assertLess(float(row["lower"]), float(row["upper"]))
        self.assertLess(set(TRUTH), set(rows_of(Path("draws.csv").read_text())[0]))
        rows = self.rows(f"estimate t.nwk --model trait {MOSTLY_FIXED}")
        self.assertEqual(rows[0]["method"], "exact")

    def test_the_bootstrap_fits_simulated_states(self):
        self.simulate(1)
        rows = self.rows("bootstrap t.nwk --model trait --method mle --replicates 4 --seed 1")
        self.assertEqual([row["parameter"] for row in rows], list(TRUTH))
        self.assertEqual({row["replicates"] for row in rows}, {"4"})
        self.assertGreater(float(rows[0]["sd"]), 0)

    def lines(self):
        self.simulate(3)
        fit = f"t.nwk --model trait {MOSTLY_FIXED} --format csv"
        return [
            f"simulate --model trait --count 20 --seed 2 --at {AT}",
            f"loglik t.nwk --model trait --at {AT} --format csv",
            f"estimate {fit} --method mle",
            f"estimate {fit} --method exact --samples 500",
            f"bootstrap {fit} --method mle --replicates 4 --seed 1",
        ]

    def test_threads_change_nothing(self):
        for line in self.lines():
            alone = self.run_command(f"{line} --threads 1").stdout
            self.assertEqual(self.run_command(f"{line} --threads 3").stdout, alone, line)

    def test_ranks_change_nothing(self):
        if not os.environ["MPIRUN"]:
            self.skipTest("this build has no MPI")
        launcher = [os.environ["MPIRUN"], "--allow-run-as-root", "--oversubscribe", "-n", "2"]
        # Open MPI never frees some of its own memory, which a sanitized build would report.
        launcher += ["-x", "LSAN_OPTIONS=detect_leaks=0"]
        for line in self.lines():
            subprocess.run([*launcher, PHYLONN, *shlex.split(line), "-o", "shared"], check=True)
            self.assertEqual(Path("shared").read_text(), self.run_command(line).stdout, line)
            Path("shared").unlink()

    def test_one_check_refuses_the_data_that_the_model_cannot_take(self):
        for tree, options, message in [
            ("((A:1,B:1):2,C:3);", "", "needs states for the tips"),
            (THREE_TIPS, "--species 9", "cannot take missing species"),
            ("(A[&state=0]:1,B:1,C:1);", "", "needs a topology without polytomies"),
            (THREE_TIPS.replace("=0", "=2"), "", "the tip 'A' has the state '2'"),
        ]:
            Path("t.nwk").write_text(tree)
            for command in ["estimate", f"loglik --at {AT}"]:
                row = self.rows(f"{command} t.nwk --model trait {options}", status=1)[0]
                self.assertEqual(row["status"], "failed")
                self.assertIn(message, row["note"])

    def test_a_fifth_model_changes_nothing_for_the_others(self):
        for line in ["compare small.nwk --seed 1", "estimate small.nwk"]:
            plain = [os.environ["PLAIN_PHYLONN"], *shlex.split(line)]
            expected = subprocess.run(plain, capture_output=True, text=True, check=True).stdout
            self.assertEqual(self.run_command(line).stdout, expected)
        refusal = self.run_command("compare small.nwk --model trait --model bd", status=2)
        self.assertIn("trait cannot be compared", refusal.stderr)


if __name__ == "__main__":
    unittest.main()
