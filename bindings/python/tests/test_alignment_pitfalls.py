"""Alignments of other packages, and those that deserve a question or a warning."""

import unittest

import dendropy
import phylonn
from numpy.testing import assert_array_equal

GENES = {"A a": "AACCGGTT-A", "B": "AACCGGTANA", "C": "ATCAGCTCGA", "D": "ATCAGCACGA"}


class AlignmentPitfalls(unittest.TestCase):
    def test_a_dendropy_matrix_gives_its_sequences_and_alphabet(self):
        for kind, alphabet in [
            (dendropy.DnaCharacterMatrix, "dna"),
            (dendropy.ProteinCharacterMatrix, "protein"),
        ]:
            alignment = phylonn.read_alignment(kind.from_dict(GENES))
            self.assertEqual((alignment, alignment.alphabet), (GENES, alphabet))
        matrix = dendropy.DnaCharacterMatrix.from_dict(GENES)
        assert_array_equal(phylonn.distances(matrix).matrix, phylonn.distances(GENES).matrix)
        with self.assertRaisesRegex(TypeError, "standard characters"):
            phylonn.infer(dendropy.StandardCharacterMatrix.from_dict({"a": "01", "b": "11"}))

    def test_a_doubtful_dot_is_asked_about_and_the_answer_is_followed(self):
        dotted = {"A": "AACCGGTTCA", "B": "A...T..A..", "C": ".T..A...G."}
        with self.assertRaisesRegex(phylonn.PhylonnError, "does a dot mean"):
            phylonn.infer(dotted)
        self.assertEqual(phylonn.read_alignment(dotted, dots="gap")["B"], "A---T--A--")
        spelt = phylonn.read_alignment(dotted, dots="match")
        self.assertEqual(spelt["B"], "AACCTGTACA")
        found = phylonn.distances(dotted, dots="match")
        assert_array_equal(found.matrix, phylonn.distances(spelt).matrix)

    def test_empty_sequences_are_left_out_with_a_warning(self):
        with self.assertWarnsRegex(phylonn.RemarkWarning, "2 empty sequences"):
            found = phylonn.distances({"none": "", **GENES, "gaps": "-" * 10})
        self.assertEqual(found.names, list(GENES))
        assert_array_equal(found.matrix, phylonn.distances(GENES).matrix)

    def test_a_reversed_sequence_gets_a_warning(self):
        tree = "((A:1,B:1):1,(C:1,D:1):1);"
        [genes], _ = phylonn.evolve("gtr", tree=tree, rate=0.03, sites=300, seed=1)
        genes["C"] = genes["C"][::-1].translate(str.maketrans("ACGT", "TGCA"))
        with self.assertWarnsRegex(phylonn.RemarkWarning, "'C' seems to be reverse"):
            phylonn.infer(genes, "nj")


if __name__ == "__main__":
    unittest.main()
