"""Every architecture, head and preset learns, from the command line."""

import statistics
import unittest
from pathlib import Path

from command_case import CommandCase, rows_of

ENSEMBLES = "bag-mean bag-median bag-min bag-max boost-ss boost-bt boost-ss-bt boost-bt-ss"
SINGLES = "gnn dnn lstm stack"
SOURCE = "--model ddd --prior paper --range K=10:80 --range lambda=0.2:1.5:log"


class ArchitectureTest(CommandCase):
    def setUp(self):
        super().setUp()
        self.run_command(f"dataset {SOURCE} --count 2000 --statistics --seed 1 -o trees.dataset")
        self.run_command(f"simulate {SOURCE} --count 300 --seed 2 -o test.nwk --truth truth.csv")
        self.truth = rows_of(Path("truth.csv").read_text())

    def assert_learns(self, options, shares=(0.85, 0.85, 0.85)):
        """Its errors in lambda, mu and K are below those shares of the prior mean's errors."""
        self.run_command(f"train --dataset trees.dataset --seed 3 {options} -o net.safetensors")
        line = "estimate test.nwk --network net.safetensors --format csv"
        rows = rows_of(self.run_command(line, None).stdout)
        for name, share in zip(("lambda", "mu", "K"), shares, strict=True):
            mean = statistics.mean(float(row[name]) for row in self.truth)
            pairs = [
                (float(row["estimate"]), float(self.truth[int(row["tree"]) - 1][name]))
                for row in rows
                if row["parameter"] == name and row["estimate"] != "NA"
            ]
            self.assertGreater(len(pairs), 295)
            error = sum(abs(estimate - truth) for estimate, truth in pairs)
            self.assertLess(error, share * sum(abs(mean - truth) for _, truth in pairs), name)
        return rows

    def test_each_architecture_beats_the_priors_mean_with_the_point_head(self):
        for name in f"ltt {SINGLES} {ENSEMBLES}".split():
            with self.subTest(name):
                rows = self.assert_learns(
                    f"--architecture {name} --head point --epochs 6 --batch 32"
                )
                self.assertEqual({row["lower"] for row in rows}, {"NA"})

    def test_each_single_network_covers_with_the_posterior_head(self):
        for name in SINGLES.split():
            with self.subTest(name):
                rows = self.assert_learns(f"--architecture {name} --head posterior --epochs 6")
                covered = [
                    float(row["lower"]) <= float(truth["lambda"]) <= float(row["upper"])
                    for row, truth in zip(rows[::6], self.truth, strict=True)
                    if row["estimate"] != "NA"
                ]
                self.assertAlmostEqual(statistics.mean(covered), 0.95, delta=0.04)

    def test_the_gnn_learns_at_every_depth(self):
        # These small networks reach shares of about 0.70, 0.59 and 0.84 at any depth. On 300 trees
        # a share has a standard error of 0.04. So each limit is at least 1.5 of those above what
        # a sound network reaches, and 2.5 below the share of 1 of a network that learnt nothing.
        for depth in (1, 3, 4, 5, 6):
            with self.subTest(depth):
                options = f"--architecture gnn --depth {depth} --width 16 --epochs 5 --batch 32"
                self.assert_learns(options, shares=(0.8, 0.7, 0.9))


if __name__ == "__main__":
    unittest.main()
