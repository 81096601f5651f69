"""Choosing a trace's column, the living species, and a subclade."""

import io
import tempfile
import unittest
import warnings
from pathlib import Path

import dendropy
import phylonn
from Bio import Phylo

PLAIN = "((A:1,B:1):2,(C:2,D:2):1);"


class Choices(unittest.TestCase):
    def test_the_subclade_that_compare_names_can_be_chosen(self):
        burst = "x1:0.1"
        for i in range(2, 31):
            burst = f"({burst},x{i}:{0.08 + i / 100:g}):0.01"
        text = f"((({burst}):8.61,(A:6,B:6):3):1,((C:5,D:5):3,(E:7,F:7):1):2);"
        found = phylonn.compare(text, seed=1)
        self.assertIn(",", found["shift_clade"][0])
        rows = phylonn.estimate(text, "bd", clade=found["shift_clade"][0])
        self.assertEqual(rows["tips"][0], found["shift_tips"][0])

    def test_one_column_of_a_trace_is_read(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "run.trees")
            path.write_text("n\tgenes\tpsi\n" + f"1\t((A:1,B:1):1,C:2);\t{PLAIN}\n" * 2)
            with self.assertRaisesRegex(phylonn.FormatError, "'genes' and 'psi'"):
                phylonn.read_trees(path)
            self.assertEqual(list(phylonn.check(path, tree_column="psi")["crown_age"]), [3, 3])
            self.assertEqual(list(phylonn.check(path, tree_column=2)["crown_age"]), [2, 2])
            rows = phylonn.estimate(path, "bd", species=[5, 6], tree_column="psi")
            self.assertEqual(set(rows["species"]), {5, 6})

    def test_extinct_tips_are_dropped_and_named(self):
        text = "(((A:1,B:1):1,Fossil:0.5):1,(C:2,D:2):1);"
        rows = phylonn.check(text, drop_extinct=True)
        self.assertEqual((rows["tips"][0], rows["total_length"][0]), (4, 9))
        self.assertIn("(Fossil)", rows["note"][0])
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.assertEqual(phylonn.tree_distances(text, text, drop_extinct=True)["tips"][0], 4)


class ClockRates(unittest.TestCase):
    TREE = "[&R] [&clockrate=2.0e-03] (('A a':0.02,B:0.02):0.02,C:0.04);"

    def test_the_rate_that_dendropy_keeps_is_applied(self):
        text = f"#NEXUS\nbegin trees;\ntree one = {self.TREE}\ntree two = {PLAIN}\nend;"
        for extracts in (True, False):
            trees = dendropy.TreeList.get(
                data=text, schema="nexus", extract_comment_metadata=extracts
            )
            with self.assertWarnsRegex(phylonn.RemarkWarning, "clockrate"):
                rows = phylonn.check(trees)
                self.assertIn("A a", phylonn.Tree(trees[0]).labels)
            self.assertEqual(list(rows["crown_age"]), [20, 3])
            self.assertEqual(list(rows["name"]), ["one", "two"])
            self.assertIn("clockrate", rows["note"][0])

    def test_the_rate_that_biopython_keeps_is_applied(self):
        tree = Phylo.read(io.StringIO(self.TREE), "newick")
        with self.assertWarnsRegex(phylonn.RemarkWarning, "clockrate"):
            self.assertEqual(phylonn.check(tree)["crown_age"][0], 20)


if __name__ == "__main__":
    unittest.main()
