"""No command writes over an input, or puts results in place of trees or sequences."""

import bz2
import gzip
import lzma
import subprocess
import unittest
from pathlib import Path

from command_case import PHYLONN, PITFALLS, SMALL, CommandCase

TRAIN = "train --model bd --prior paper --count 200 --epochs 1 --width 8 --seed 1"
EVOLVE = "evolve --model jc --taxa 5 --sites 40 --seed 1"
TREE_FILES = {
    "plain": SMALL.encode(),
    "gzipped": gzip.compress(SMALL.encode()),
    "from Windows": b"\xef\xbb\xbf\r\n" + SMALL.replace("\n", "\r\n").encode(),
    "in UTF-16": SMALL.encode("utf-16"),
    "with a title": b"The whales, dated\n\n" + SMALL.encode(),
    "with a name": b"tree one " + SMALL.encode(),
    "with a comment": b"[&R] " + SMALL.encode(),
    "with PAML's counts": b" 7 1\n  " + SMALL.encode(),
    "over several lines": SMALL.replace(",", ",\n  ").replace("(", "(\n  ").encode(),
    "without its semicolon": SMALL.rstrip(";\n").encode(),
    "with brackets in a name": b"(('Felis catus (a cat)':1,B:1):1,C:2);",
    "with a sampled ancestor": b"(((A:1):1,B:2):1,C:3);",
    "indented below a title": b"my (dated) trees\n  ((A:1,B:1):1,C:2); -123.4",
    "in a block alone": b"begin trees;\n  tree a = ((A:1,B:1):1,C:2);\nend;",
    "in a table": b'file,tree\ncats,"((A:1,B:1):1,C:2);"',
    "in jplace": b'{\n "tree": "((A:1{0},B:1{1}):1{2},C:2{3});"\n}',
    "without lengths": b"cats ((A,B),C)",
    "as a star": b"(Felis catus,Canis lupus,Ursus arctos);",
    "longer than a block": b"(" * 100_000 + b"A:1,B:1);\n",
}
TREE_SAMPLES = ["named.nex", "clockrate.t", "two-tree-columns.trees", "phyloxml.xml", "nexml.xml"]
SEQUENCE_SAMPLES = [
    "dots.fa",
    "gapdots.phy",
    "paml-options.phy",
    "nexus-other-blocks.nex",
    "clustal.aln",
    "stockholm.sto",
    "mega.meg",
    "pir.pir",
    "msf.msf",
]


class Overwriting(CommandCase):
    def assert_kept(self, line, data, words):
        Path("old").write_bytes(data)
        before = sorted(Path().iterdir())
        self.assertIn(words, self.run_command(line, status=2).stderr, (line, data[:60]))
        self.assertEqual(Path("old").read_bytes(), data, line)
        self.assertEqual(sorted(Path().iterdir()), before, line)

    def test_a_forgotten_name_after_o_does_not_cost_the_first_tree_file(self):
        samples = [(PITFALLS / name).read_bytes() for name in TREE_SAMPLES]
        for data in [*TREE_FILES.values(), *samples]:
            self.assert_kept("estimate -o old small.nwk", data, "old holds trees")

    def test_a_file_of_sequences_is_known_in_each_format(self):
        samples = [(PITFALLS / name).read_bytes() for name in SEQUENCE_SAMPLES]
        samples += [
            b"Kalign (2.0) alignment in ClustalW format\n\na ACGT\nb ACGT\n",
            b"clustal W\n\na ACGT\nb ACGT\n",
            b"@read\nACGT\n+\nIIII\n",
            b"ID   X; SV 1;\nSQ   Sequence 4 BP;\n     acgt 4\n//\n",
        ]
        for data in [*samples, b"Genes\n" + samples[0], b"Genes\n" + samples[1]]:
            self.assert_kept("check small.nwk -o old", data, "old holds sequences")

    def test_an_archive_is_kept_whatever_it_holds(self):
        for data in (bz2.compress(SMALL.encode()), lzma.compress(SMALL.encode())):
            self.assert_kept("check small.nwk -o old", data, "old holds compressed data")

    def test_a_long_table_of_notes_can_replace_itself_wherever_its_first_block_ends(self):
        fossils = (PITFALLS / "fossil-tips.nwk").read_text()
        for length in range(1, 9):
            name = "x" * length
            Path(name).write_text(fossils * 700)
            for form in ("table", "csv", "json"):
                self.run_command(f"check {name} --format {form} -o rows", status=1)
                self.run_command(f"check {name} --drop-extinct --format {form} -o rows")

    def test_trees_with_odd_names_replace_trees(self):
        Path("cats.nwk").write_text("(('Felis catus (a cat)':1,B:1):1,(C:1,D:1):1);")
        self.run_command("date cats.nwk --age 3 -o small.nwk")
        self.assertIn("a cat", Path("small.nwk").read_text())

    def test_no_kind_of_result_replaces_trees_sequences_or_a_dataset(self):
        self.run_command(f"{EVOLVE} -o genes.fasta")
        self.run_command("dataset --model bd --prior paper --count 5 --seed 1 -o set")
        kinds = {"trees": "small.nwk", "sequences": "genes.fasta", "a dataset": "set"}
        for line, written in [
            ("stats small.nwk -o old --format json", None),
            ("report small.nwk --model bd --replicates 0 -o old", None),
            ("distances genes.fasta -o old", None),
            ("alignment genes.fasta -o old", None),
            ("estimate small.nwk --model bd --method exact --samples-out old -o new", None),
            ("simulate --model bd --seed 1 --truth old -o new", None),
            ("date small.nwk --age 3 --table old -o new", None),
            (f"{TRAIN} -o old", None),
            (f"{TRAIN} -o new --log old", None),
            ("infer genes.fasta --samples 2 -o old", "trees"),
            ("simulate --model bd --seed 1 -o old", "trees"),
            ("alignment genes.fasta --fasta -o old", "sequences"),
            (f"{EVOLVE} -o old", "sequences"),
            ("dataset set --split 0.9 --seed 1 -o old", "a dataset"),
        ]:
            for kind, name in kinds.items():
                data = Path(name).read_bytes()
                if kind != written:
                    self.assert_kept(line, data, f"old holds {kind}")
                    continue
                Path("old").write_bytes(data + b"\n")
                self.run_command(line)
                self.assertNotEqual(Path("old").read_bytes(), data + b"\n")

    def test_every_result_can_replace_itself(self):
        self.run_command(f"{EVOLVE} -o genes.fasta")
        Path("clustal (1).nwk").write_text(SMALL + "(A:1,B;\n" + SMALL.replace("A:4", "A:2"))
        Path("empty.nwk").write_text("none\n")
        Path("muscle").write_text(SMALL)
        for line in [
            "check 'clustal (1).nwk' empty.nwk",
            "estimate 'clustal (1).nwk' empty.nwk",
            "stats 'clustal (1).nwk' empty.nwk",
            "treedist small.nwk small.nwk",
            "consensus small.nwk --splits splits.txt",
            f"check {PITFALLS / 'nexml.xml'} {PITFALLS / 'phyloxml.xml'}",
            f"check {PITFALLS / 'network.nwk'}",
            f"check {PITFALLS / 'decimal-comma.nwk'} {PITFALLS / 'two-tree-columns.trees'}",
            "estimate muscle --model bd",
            "alignment genes.fasta",
            "devices",
        ]:
            for form in ("table", "csv", "tsv", "json"):
                for _ in range(2):
                    done = subprocess.run(
                        f"{PHYLONN} {line} --format {form} -o {line.split()[0]}.txt",
                        shell=True,
                        capture_output=True,
                        text=True,
                        check=False,
                    )
                    self.assertLess(done.returncode, 2, done.stderr)
        for line in [
            "report small.nwk --model bd --replicates 0 --figures figures -o page",
            "distances genes.fasta -o distances",
            f"{TRAIN} -o weights --log log",
        ]:
            self.run_command(line)
            self.run_command(line)

    def test_an_input_is_known_under_any_of_its_names(self):
        Path("counts.csv").write_text("file,species\nsmall.nwk,9\n")
        Path("link.csv").symlink_to("counts.csv")
        Path("hard.csv").hardlink_to("counts.csv")
        for name in ("counts.csv", "./counts.csv", "link.csv", "hard.csv"):
            done = self.run_command(f"estimate small.nwk --species counts.csv -o {name}", status=2)
            self.assertIn("would be overwritten", done.stderr)
        self.assertEqual(Path("counts.csv").read_text(), "file,species\nsmall.nwk,9\n")

    def test_results_are_not_appended_to_an_input(self):
        with Path("small.nwk").open("a") as trees:
            done = subprocess.run(
                [PHYLONN, "check", "small.nwk"], stdout=trees, stderr=subprocess.PIPE, check=False
            )
        self.assertEqual(done.returncode, 2)
        self.assertEqual(Path("small.nwk").read_text(), SMALL)

    def test_the_two_outputs_of_simulate_cannot_be_one_file(self):
        done = self.run_command("simulate --model bd -o both --truth both", status=2)
        self.assertIn("named twice", done.stderr)


class RepeatedOptions(CommandCase):
    def test_an_option_given_twice_is_an_error(self):
        tree = PITFALLS / "repeated-option.nwk"
        for options, name in [
            ("--sampling 0.5 --sampling 0.8", "sampling"),
            ("--species 9 --spec=9", "species"),
            ("-o one.csv --output two.csv", "output"),
            ("--seed 1 --seed 2", "seed"),
            ("--pool --pool", "pool"),
            ("--clade Ara,Bru --clade Cex,Dov", "clade"),
        ]:
            done = self.run_command(f"estimate {tree} --model bd {options}", status=2)
            self.assertIn(f"--{name} was given twice", done.stderr)

    def test_a_repeatable_option_adds_to_its_list(self):
        self.assertEqual(
            self.run_command("estimate small.nwk --model bd --model tdbd").stdout,
            self.run_command("estimate small.nwk --model bd,tdbd").stdout,
        )


if __name__ == "__main__":
    unittest.main()
