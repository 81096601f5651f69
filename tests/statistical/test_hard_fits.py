"""Fits that are hard to get right, or that take long."""

import re
import subprocess
import unittest
from pathlib import Path

from command_case import PHYLONN, PITFALLS, CommandCase, rows_of


class FixedParameterTest(CommandCase):
    def fit(self, tree, options):
        line = f"estimate {tree} --model ddd --method mle --format csv {options}"
        return rows_of(self.run_command(line).stdout)[0]

    def test_the_higher_of_two_peaks_is_found_with_and_without_intervals(self):
        for options in ("", "--no-intervals", "--no-intervals --optimizer simplex"):
            row = self.fit(PITFALLS / "fixK.nwk", f"--fix K=33 {options}")
            self.assertAlmostEqual(float(row["loglik"]), 20.0423, places=3)
            self.assertAlmostEqual(float(row["estimate"]), 9.91, places=2)

    def test_other_trees_with_two_peaks(self):
        """The maxima are those of a dense grid, climbed from each of its peaks."""
        trees = (PITFALLS / "two_peaks.nwk").read_text().splitlines()
        for tree, (capacity, birth) in zip(trees, [(66, 19.01), (63.1, 2.27)], strict=True):
            Path("tree.nwk").write_text(tree)
            row = self.fit("tree.nwk", f"--fix K={capacity} --no-intervals")
            self.assertAlmostEqual(float(row["estimate"]), birth, delta=0.01)


class LargeCladeTest(CommandCase):
    def write_with_old_outgroup(self, model):
        """Rates that suit the clade of age 5 would give far more species by the age of 30."""
        line = f"simulate --model {model} --age 5 --seed 1"
        clade = self.run_command(line).stdout.strip().rstrip(";")
        Path("large.nwk").write_text(f"({clade}:25,outgroup:30);")
        return clade.count(",") + 2

    def test_replicates_get_the_clades_size_where_the_model_expects_far_more(self):
        tips = self.write_with_old_outgroup("bd --at lambda=1.5,mu=0.2")
        self.assertGreater(tips, 500)
        for options, species in [("", tips), ("--method mle", tips), ("--method mle", 2 * tips)]:
            line = f"bootstrap large.nwk --model bd --replicates 8 --species {species} {options}"
            done = self.run_command(f"{line} --seed 1 --format csv --replicates-out each.csv")
            row = rows_of(done.stdout)[0]
            self.assertEqual((row["replicates"], row["refused"]), ("8", "0"))
            self.assertIn("given this clade's number of species", row["note"])
            self.assertLess(abs(float(row["bias"])), 0.15 * float(row["estimate"]))
            each = rows_of(Path("each.csv").read_text())
            self.assertEqual({(int(r["tips"]), int(r["species"])) for r in each}, {(tips, species)})

    def test_the_ratio_test_has_replicates_too(self):
        self.write_with_old_outgroup("ddd --at lambda=1.5,mu=0,K=120")
        line = "lrtest large.nwk --replicates 2 --no-power --seed 1 --format csv"
        row = rows_of(self.run_command(line).stdout)[0]
        self.assertEqual((row["status"], row["replicates"], row["refused"]), ("ok", "2", "0"))
        self.assertIn("given this clade's number of species", row["note"])

    def test_replicates_of_a_model_that_fits_are_of_any_size(self):
        line = "bootstrap small.nwk --model bd --replicates 8 --seed 1 --replicates-out each.csv"
        self.assertNotIn("number of species", self.run_command(f"{line} --format csv").stdout)
        self.assertGreater(len({r["tips"] for r in rows_of(Path("each.csv").read_text())}), 1)


class LongJobTest(CommandCase):
    def start(self, *options):
        words = ["lrtest", "small.nwk", "--replicates", "1000000", "--seed", "1", "--threads", "1"]
        process = subprocess.Popen([PHYLONN, *words, *options], stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def test_a_pipe_is_told_the_time_left_unless_the_command_is_quiet(self):
        quiet, usual = self.start("--quiet"), self.start()
        lines = [usual.stderr.readline(), usual.stderr.readline()]
        pattern = r"phylonn: testing: \d+% done after .*; this step needs about [\d.]+ \w+ more\n"
        self.assertTrue(all(re.fullmatch(pattern, line) for line in lines), lines)
        quiet.kill()
        self.assertEqual(quiet.stderr.read(), "")

    def test_a_short_job_is_silent(self):
        self.assertEqual(self.run_command("lrtest small.nwk --replicates 2 --seed 1").stderr, "")


if __name__ == "__main__":
    unittest.main()
