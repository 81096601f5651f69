"""Trees keep their names, and named counts match by name or fail."""

import io
import pickle
import tempfile
import unittest
from pathlib import Path

import dendropy
import pandas as pd
import phylonn
from Bio import Phylo

SMALL = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);"
NAMES = ["cats", "dogs", "bears"]
NEXUS = "#NEXUS\nbegin trees;\n" + "".join(f"tree {n} = {SMALL}\n" for n in NAMES) + "end;\n"
COUNTS = {"bears": 100, "cats": 20, "dogs": 50}


def counts_of(trees, species):
    rows = phylonn.loglik(trees, "bd", {"lambda": 0.3, "mu": 0.1}, species=species)
    return rows["species"].tolist()


class Names(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.files = {name: Path(folder.name, f"{i}.nwk") for i, name in enumerate(NAMES)}
        for path in self.files.values():
            path.write_text(SMALL)

    def sources(self):
        return [
            NEXUS,
            phylonn.read_trees(NEXUS),
            self.files,
            pd.Series(self.files),
            dict(zip(NAMES, [SMALL, phylonn.Tree(SMALL), [3, 2, 1]], strict=True)),
            dendropy.TreeList.get(data=NEXUS, schema="nexus"),
            list(Phylo.parse(io.StringIO(NEXUS), "nexus")),
        ]

    def test_trees_keep_their_names_from_every_source(self):
        for source in self.sources():
            self.assertEqual(phylonn.check(source)["name"].tolist(), NAMES)
            self.assertEqual([tree.name for tree in phylonn.read_trees(source)], NAMES)
        self.assertEqual(phylonn.check(SMALL)["name"].tolist(), [None])

    def test_a_name_can_be_set_and_pickled_and_a_mapping_leaves_it_alone(self):
        tree = phylonn.Tree(SMALL, "cats")
        self.assertEqual(phylonn.check({"dogs": tree})["name"].tolist(), ["dogs"])
        self.assertEqual(repr(pickle.loads(pickle.dumps(tree))), "<phylonn.Tree 'cats' of 7 tips>")
        tree.name = None
        self.assertIsNone(tree.name)

    def test_dated_trees_keep_their_names_when_one_is_refused(self):
        with self.assertWarnsRegex(phylonn.RefusedWarning, "odd: "):
            dated = phylonn.date_trees({"cats": SMALL, "odd": "((A,B),C);", "dogs": SMALL}, 10)
        self.assertEqual([tree.name for tree in dated.trees], ["cats", "dogs"])

    def test_named_counts_match_by_name(self):
        series = pd.Series(COUNTS, name="species")
        frames = [series.to_frame(), series.rename_axis("name").reset_index()]
        for source in self.sources():
            for species in (COUNTS, series, *frames):
                self.assertEqual(counts_of(source, species), [20, 50, 100])

    def test_names_that_do_not_pair_off_are_an_error(self):
        self.assertRaisesRegex(ValueError, "named 'owls'", counts_of, NEXUS, COUNTS | {"owls": 9})
        self.assertRaisesRegex(ValueError, "no row named 'dogs'", counts_of, NEXUS, {"cats": 9})
        self.assertRaisesRegex(ValueError, "no names", counts_of, [SMALL] * 3, COUNTS)


if __name__ == "__main__":
    unittest.main()
