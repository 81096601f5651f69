"""The commands evolve, distances and infer."""

import re
import unittest
from pathlib import Path

from command_case import CommandCase, rows_of

ODD = ">a b\nACGTACGTAC\n>a (c)\nACGTACGTAA\n>a's\nACGAACTTAA\n>=1+1\nTCGAACTTAA\n"


class InferTest(CommandCase):
    def evolve(self, options=""):
        self.run_command(f"evolve --seed 3 -o genes.fa --truth true.nwk {options}")

    def test_each_method_finds_a_clear_tree(self):
        for model in ("lg", "gtr"):
            self.evolve(f"--tree small.nwk --rate 0.05 --sites 3000 --alpha 1 --model {model}")
            for method in ("auto", "bayesnj", "nj", "BioNJ", "bme"):
                self.run_command(f"infer genes.fa --method {method} -o found.nwk")
                row = rows_of(self.run_command("treedist true.nwk found.nwk --format csv").stdout)[
                    0
                ]
                self.assertEqual(float(row["rf"]), 0)
                self.assertLess(float(row["kf"]), 0.12)

    def test_supports_are_the_shares_of_the_samples(self):
        self.evolve("--taxa 12 --sites 40")
        for method in ("bayesnj", "bionj"):
            line = f"infer genes.fa --method {method} --samples 40 --samples-out drawn.nwk"
            best = self.run_command(line).stdout
            drawn = Path("drawn.nwk").read_text()
            self.assertEqual(len(drawn.splitlines()), 40)
            Path("best.nwk").write_text(best)
            counted = self.run_command("consensus drawn.nwk --burnin 0 --onto best.nwk").stdout
            supports = [sorted(map(float, re.findall(r"\)([\d.]+):", t))) for t in (best, counted)]
            self.assertEqual(supports[0], supports[1])
            self.assertEqual(len(supports[0]), 9)
            self.assertLess(supports[0][0], 0.9)
            self.assertEqual(self.run_command(line).stdout, best)
            self.run_command(f"{line} --seed 2")
            self.assertNotEqual(Path("drawn.nwk").read_text(), drawn)

    def test_a_bootstrap_survives_a_fragment_of_one_site(self):
        line = "infer - --method nj --samples 30 --samples-out drawn.nwk"
        self.run_command(line, stdin=f"{ODD}>e\nT---------\n")
        self.assertEqual(Path("drawn.nwk").read_text().count(";"), 30)

    def test_distances_are_a_square_phylip_matrix(self):
        done = self.run_command("distances - --model jc --alpha inf", stdin=ODD)
        count, *rows = (line.split() for line in done.stdout.splitlines())
        self.assertEqual(count, ["4"])
        self.assertEqual([row[0] for row in rows], ["a_b", "a_(c)", "a's", "=1+1"])
        self.assertEqual([len(row) for row in rows], [5] * 4)
        self.assertAlmostEqual(float(rows[0][2]), 0.1073256, 6)

    def test_odd_names_come_back_from_the_tree(self):
        Path("found.nwk").write_text(self.run_command("infer -", stdin=ODD).stdout)
        fasta = self.run_command("evolve --tree found.nwk --sites 1 --quiet").stdout
        self.assertCountEqual(
            re.findall(">(.*)", fasta), re.findall(">(.*)", ODD.replace(" ", "_"))
        )

    def test_an_unrelated_sequence_is_remarked_on(self):
        self.evolve("--tree small.nwk --rate 0.005")
        self.assertEqual(self.run_command("infer genes.fa").stderr, "")
        genes = Path("genes.fa").read_text()
        backwards = f"{genes}>odd\n{genes.splitlines()[1][::-1]}\n"
        self.assertIn("'odd'", self.run_command("infer -", stdin=backwards).stderr)

    def test_several_alignments_go_to_a_folder(self):
        self.run_command("evolve --count 3", status=2)
        self.evolve("--taxa 4:9")
        line = "evolve --seed 3 --taxa 4:9 --folder many --count"
        self.run_command(f"{line} 3 --truth many/all.nwk")
        self.run_command(f"{line} 3 --truth many/1.fasta", status=2)
        self.assertIn("holds more", self.run_command(f"{line} 2", status=2).stderr)
        self.assertEqual(Path("many/1.fasta").read_text(), Path("genes.fa").read_text())
        self.assertEqual(len(list(Path("many").iterdir())), 4)
        self.assertEqual(Path("many/all.nwk").read_text().count(";"), 3)

    def test_a_failure_loses_no_file(self):
        self.evolve()
        Path("ragged.fa").write_text(">a\nACGT\n>b\nACG\n>c\nACGT\n")
        for line, status in [
            ("infer ragged.fa -o true.nwk --samples-out small.nwk", 1),
            ("infer genes.fa --samples-out genes.fa", 2),
            ("infer genes.fa --method nj --samples-out true.nwk", 2),
            ("infer genes.fa --samples-out -", 2),
            ("distances genes.fa --model jc -o true.nwk", 2),
            ("evolve --tree small.nwk --truth small.nwk", 2),
        ]:
            before = {path: path.read_bytes() for path in Path().iterdir()}
            self.run_command(line, status=status)
            self.assertEqual({path: path.read_bytes() for path in Path().iterdir()}, before)


if __name__ == "__main__":
    unittest.main()
