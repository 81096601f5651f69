"""The commands that compare, summarise and date trees, and the chain from sequences to rates."""

import unittest
from pathlib import Path

from command_case import CommandCase, rows_of

MRBAYES = """#NEXUS
[ID: 1]
begin trees;
   translate
       1 Homo_sapiens,
       2 Pan,
       3 Gorilla,
       4 Pongo;
   tree gen.0 = [&U] ((2:2.0e-02,4:2.0e-02):2.0e-02,3:2.0e-02,1:2.0e-02);
   tree gen.100 = [&U] ((3:3.0e+00,4:4.0e+00):1.0e+00,2:2.0e+00,1:1.0e+00);
   tree gen.200 = [&U] (4:4.0e+00,(3:3.0e+00,2:2.0e+00):5.0e+00,1:1.0e+00);
   tree gen.300 = [&U] (2:2.0e+00,(4:4.0e+00,3:3.0e+00):2.0e+00,1:1.0e+00);
end;
"""


class SplitsTest(CommandCase):
    def setUp(self):
        super().setUp()
        Path("run.t").write_text(MRBAYES)
        Path("best.nwk").write_text("(('Homo sapiens':1,Pan:2):1,Gorilla:3,Pongo:4);")

    def distances(self, line, status=0):
        rows = rows_of(self.run_command(f"treedist {line} --format csv", status).stdout)
        return [(row["tree"], row["rf"]) for row in rows]

    def test_a_sample_of_mrbayes_is_summarised_after_its_burnin(self):
        tree = self.run_command("consensus run.t run.t --burnin 0.25 --splits splits.csv").stdout
        self.assertEqual(tree, "(Gorilla:3,Pongo:4,(Homo_sapiens:1,Pan:2)0.667:1.5);\n")
        splits = [(row["split"], row["trees"]) for row in rows_of(Path("splits.csv").read_text())]
        self.assertEqual(splits, [("Homo_sapiens,Pan", "4"), ("Homo_sapiens,Pongo", "2")])
        tree = self.run_command("consensus run.t --burnin 1 --thin 2 --onto best.nwk").stdout
        self.assertEqual(tree, "(('Homo sapiens':1,Pan:2)1:1,Gorilla:3,Pongo:4);\n")
        self.assertIn("one tree", self.run_command("consensus run.t --onto run.t", 2).stderr)

    def test_trees_meet_one_reference_or_that_of_their_own_place(self):
        self.assertEqual(self.distances("best.nwk run.t --burnin 2"), [("3", "2"), ("4", "0")])
        self.assertEqual(self.distances("run.t run.t --burnin 2"), [("3", "0"), ("4", "0")])
        self.assertEqual(self.distances("best.nwk run.t --burnin 2 --drop Pan")[0], ("3", "0"))
        self.assertEqual(
            self.distances("best.nwk small.nwk best.nwk", 1), [("1", "NA"), ("1", "0")]
        )
        self.assertIn("cannot be paired", self.run_command("treedist run.t best.nwk", 1).stderr)
        Path("two.nwk").write_text(2 * Path("best.nwk").read_text())
        self.assertIn("only 2 references", self.run_command("treedist two.nwk run.t", 1).stderr)
        self.run_command("treedist best.nwk", 2)


class DateTest(CommandCase):
    def test_a_refused_tree_is_announced_and_the_others_are_written(self):
        trees = "((A:1,B:1):1,C:2,O:9);\n(A:1,B:1,C:2);\n((A:1;\n"
        done = self.run_command("date - --age 4 --outgroup O --table rates.csv", 1, trees)
        self.assertEqual(done.stdout, "((A:2,B:2):2,C:4);\n")
        self.assertIn("tree 2: no tip is named 'O'", done.stderr)
        self.assertIn("2 of 3 trees were refused, and left out", done.stderr)
        rates = [row["rate"] for row in rows_of(Path("rates.csv").read_text())]
        self.assertEqual(rates, ["0.5", "NA", "NA"])

    def test_a_run_that_dates_nothing_keeps_the_earlier_file(self):
        Path("dated.nwk").write_text("earlier")
        self.assertIn("crown age", self.run_command("date small.nwk -o dated.nwk", 2).stderr)
        self.run_command("date small.nwk --age 1 --outgroup Z -o dated.nwk", 1)
        self.assertEqual(Path("dated.nwk").read_text(), "earlier")

    def test_threads_do_not_change_the_trees(self):
        self.run_command(
            "evolve --count 40 --sites 50 --folder . --jitter 1 --truth t.nwk --seed 1"
        )
        one, four = (self.run_command(f"date t.nwk --age 3 --threads {n}").stdout for n in (1, 4))
        self.assertEqual(one.count("\n"), 40)
        self.assertEqual(one, four)


class ChainTest(CommandCase):
    def birth_rate(self, line):
        line = f"estimate {line} --model bd --recent none --format csv"
        row = rows_of(self.run_command(line).stdout)[0]
        return [float(row[column]) for column in ("lower", "estimate", "upper")]

    def test_an_alignment_gives_nearly_the_rates_of_its_true_tree(self):
        self.run_command("simulate --model bd --at lambda=0.3,mu=0.05 --seed 1 -o true.nwk")
        self.run_command("evolve --tree true.nwk --rate 0.05 --sites 2000 --alpha 1 --seed 1 -o a")
        want = self.birth_rate("true.nwk")
        for method in ("auto", "bionj"):
            with self.subTest(method):
                self.run_command(f"infer a --method {method} --samples 20 --samples-out s.nwk")
                self.run_command("date s.nwk --age 10 -o dated.nwk")
                self.assertEqual(Path("dated.nwk").read_text().count("\n"), 20)
                for got, wanted in zip(self.birth_rate("dated.nwk --pool"), want, strict=True):
                    self.assertAlmostEqual(got / wanted, 1, delta=0.1)


if __name__ == "__main__":
    unittest.main()
