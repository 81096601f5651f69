"""No call writes over one of its inputs, or puts results in place of trees or sequences."""

import tempfile
import unittest
from pathlib import Path

import phylonn

SMALL = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);\n"
GENES = ">A\nAACCGGTT\n>B\nAACCGGTA\n>C\nATCAGCTC\n>D\nATCAGCAC\n"


class Overwriting(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.trees = self.file("trees.nwk", SMALL)
        self.genes = self.file("genes.fasta", GENES)

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def assert_kept(self, path, words, function, *arguments, **options):
        before = path.read_bytes()
        with self.assertRaisesRegex(phylonn.ArgumentError, words):
            function(*arguments, **options)
        self.assertEqual(path.read_bytes(), before)

    def test_an_input_is_kept(self):
        trees, genes, words = self.trees, self.genes, "is an input"
        counts = self.file("counts.csv", "tree,species\n1,9\n")
        truth = self.file("truth.csv", "tree,birth\n1,0.1\n")
        dataset = self.folder / "dataset"
        phylonn.write_dataset(dataset, "bd", prior="paper", count=10, seed=1)
        self.assert_kept(trees, words, phylonn.report, trees, trees, replicates=0)
        self.assert_kept(counts, words, phylonn.report, trees, counts, species=counts, replicates=0)
        self.assert_kept(genes, words, phylonn.write_distances, genes, genes)
        self.assert_kept(genes, words, phylonn.write_alignment, genes, genes)
        self.assert_kept(
            truth, words, phylonn.write_dataset, truth, trees=trees, truth=truth, rates="birth"
        )
        self.assert_kept(dataset, words, phylonn.write_dataset, dataset, dataset=dataset, split=0.5)

    def test_a_network_that_is_named_by_its_file_is_kept(self):
        weights = self.folder / "weights"
        tiny = {"epochs": 1, "width": 8, "depth": 1, "heads": 2, "taxa": 5, "sites": 30, "count": 8}
        phylonn.train_sequences(architecture="phyloformer", **tiny).save(weights)
        options = {"network": weights, "alphabet": "protein"}
        self.assert_kept(
            weights, "an input", phylonn.write_distances, self.genes, weights, **options
        )

    def test_results_never_replace_trees_or_sequences_but_sequences_may(self):
        trees, genes = self.trees, self.genes
        self.assert_kept(trees, "holds trees", phylonn.report, SMALL, trees, replicates=0)
        self.assert_kept(genes, "holds sequences", phylonn.write_distances, GENES, genes)
        phylonn.write_alignment({"X": "ACGT", "Y": "ACGA", "Z": "TCGA"}, genes)
        self.assertEqual(genes.read_text(), ">X\nACGT\n>Y\nACGA\n>Z\nTCGA\n")


if __name__ == "__main__":
    unittest.main()
