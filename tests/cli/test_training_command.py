"""The commands `dataset` and `train`, as a user or a script meets them."""

import os
import shlex
import signal
import subprocess
import unittest
from pathlib import Path

from command_case import PHYLONN, CommandCase, rows_of

SOURCE = "--model bd --prior paper --range lambda=0.15:0.35"
TINY = "--width 6 --epochs 2 --seed 1"


class TrainingCommandTest(CommandCase):
    def test_a_dataset_is_simulated_at_fixed_parameters_and_sampling(self):
        self.run_command("dataset --model bd --at lambda=0.5,mu=0 --sampling 0.5 --count 9 -o d")
        self.run_command("dataset d --export d.nwk --truth d.csv")
        rows = rows_of(Path("d.csv").read_text())
        self.assertEqual({row["lambda"] for row in rows}, {"0.5"})
        self.assertTrue(all(int(row["tips"]) == -(-int(row["species"]) // 2) for row in rows))
        self.assertIn("only when", self.run_command("dataset d --at mu=0 -o e", 2).stderr)

    def test_a_killed_run_resumes_to_the_same_file_without_being_told_its_seed(self):
        line = f"train {SOURCE} --architecture boost-bt --width 8 --count 600 --epochs 30"
        with subprocess.Popen(
            [PHYLONN, *shlex.split(f"{line} -o cut")], stderr=subprocess.PIPE, text=True
        ) as process:
            seed = process.stderr.readline().split()[-1]
            self.assertIn("gnn epoch 1:", process.stderr.readline())
            process.send_signal(signal.SIGKILL)
        self.assertIn("resume it, or delete the file", self.run_command(f"{line} -o cut", 2).stderr)
        resumed = self.run_command(f"{line} -o cut --resume --log cut.csv")
        self.assertNotIn("gnn epoch 1:", resumed.stderr)
        self.run_command(f"{line} -o whole --seed {seed} --log whole.csv")
        self.assertEqual(Path("cut").read_bytes(), Path("whole").read_bytes())
        log = rows_of(Path("cut.csv").read_text())
        self.assertEqual(log, rows_of(Path("whole.csv").read_text()))
        self.assertEqual((log[0]["network"], log[-1]["network"]), ("gnn", "lstm"))
        self.assertEqual(list(Path().glob("*.checkpoint")), [])

    def test_a_truth_table_is_read_however_it_was_saved(self):
        self.run_command(f"simulate {SOURCE} --count 150 --seed 1 -o own.nwk --truth truth.csv")
        values = [(row["lambda"], row["mu"]) for row in rows_of(Path("truth.csv").read_text())]
        plain = "Birth,Death\n" + "".join(f"{b},{d}\n" for b, d in values)
        styles = [
            plain,
            "\ufeffRun of May\r\n\r\n" + plain.replace("\n", "\r\n"),
            plain.replace(",", ";").replace(".", ","),
            plain.replace(",", "\t"),
            plain.replace("\n", ",remarks\n"),
            '"","Birth","Death"\n' + "".join(f'"{i}",{b},{d}\n' for i, (b, d) in enumerate(values)),
        ]
        files = set()
        for text in styles:
            Path("own.csv").write_text(text, newline="")
            line = "train --trees own.nwk --truth own.csv --rates birth,death --architecture lstm"
            self.run_command(f"{line} {TINY} --scale-free -o own")
            files.add(Path("own").read_bytes())
        self.assertEqual(len(files), 1)
        self.assertRegex(
            self.run_command("estimate small.nwk --network own").stdout, r"custom Birth +0\.\d+\n"
        )

    def test_a_dataset_is_split_described_exported_and_trained_from(self):
        line = f"dataset {SOURCE} --count 200 --seed 1 --split 0.75 -o train.gz --rest test"
        self.run_command(line)
        about = rows_of(self.run_command("dataset test --format csv").stdout)
        self.assertEqual(about[0], {"property": "trees", "value": "50"})
        self.run_command("dataset test --export test.nwk --truth test.tsv")
        piped = subprocess.check_output(
            [PHYLONN, "dataset", "-", "--export", "-"], input=Path("test").read_bytes()
        )
        self.assertEqual(piped, Path("test.nwk").read_bytes())
        self.run_command(f"train --dataset train.gz --architecture gnn {TINY} -o net")
        line = "evaluate test.nwk --truth test.tsv --network net --format csv"
        overall = rows_of(self.run_command(line, None).stdout)[0]
        self.assertEqual(int(overall["trees"]) + int(overall["refused"]), 50)
        self.assertEqual(overall["coverage"], "NA")

    def write_grid(self):
        """Trees in runs of one extinction rate, with a label that alternates."""
        trees, truth = "", "lambda,mu,flag\n"
        for seed, mu in enumerate((0, 0.2)):
            line = f"simulate --model bd --at lambda=0.4,mu={mu} --count 1000 --seed {seed}"
            trees += self.run_command(line).stdout
            truth += "".join(f"0.4,{mu},{i % 2}\n" for i in range(1000))
        Path("grid.nwk").write_text(trees)
        Path("grid.csv").write_text(truth)
        return "--trees grid.nwk --truth grid.csv --rates lambda,mu --seed 1"

    def test_intervals_cover_parameters_that_lie_on_a_grid(self):
        grid = self.write_grid()
        self.run_command(f"train {grid} --count 1000 --width 16 --batch 32 -o net")
        line = "evaluate grid.nwk --truth grid.csv --network net --format csv"
        for row in rows_of(self.run_command(line, None).stdout):
            if row["group"] == "all" and row["parameter"] != "lambda":
                self.assertGreater(float(row["coverage"]), 0.9, row["parameter"])

    def test_selections_do_not_follow_the_order_of_the_file(self):
        grid = self.write_grid()
        for choice in ("--split 0.5", "--balance 300 --class-tips 10000"):
            self.run_command(f"dataset {grid} {choice} -o kept")
            rows = rows_of(
                self.run_command("dataset kept --export kept.nwk --truth -").stdout, "\t"
            )
            for name in ("mu", "flag"):
                share = sum(row[name] == "0" for row in rows) / len(rows)
                self.assertAlmostEqual(share, 0.5, delta=0.12)

    def test_a_network_knows_the_range_that_its_trees_were_filtered_to(self):
        self.run_command(f"dataset {SOURCE} --count 900 --where lambda=0.15:0.2 --seed 1 -o low")
        self.run_command(f"train --dataset low {TINY} --scale-free -o net")
        row = rows_of(self.run_command("estimate small.nwk --network net --format csv").stdout)[0]
        self.assertLessEqual(float(row["upper"]), 0.2 * 10 / 8)
        self.assertNotEqual(row["status"], "ok")

    def test_adding_statistics_keeps_a_polytomy_a_polytomy(self):
        Path("own.nwk").write_text("((A:5,B:5,C:5):5,(D:2.5,E:2.5):7.5);")
        Path("own.csv").write_text("lambda\n0.5\n")
        self.run_command("dataset --trees own.nwk --truth own.csv --statistics -o direct")
        self.run_command("dataset --trees own.nwk --truth own.csv -o bare")
        self.run_command("dataset bare --statistics -o added")
        self.assertEqual(Path("added").read_bytes(), Path("direct").read_bytes())

    def test_mistakes_are_explained_and_cost_no_file(self):
        Path("old").write_text("earlier")
        Path("fossil.nwk").write_text("(((A:4,B:1):1,C:5):3,(D:6,E:6):2);")
        Path("truth.csv").write_text("tree,lambda,label\n1,0.5,1st\n")
        own = "--truth truth.csv --parameters lambda"
        for line, (status, cause) in {
            "train": (2, "needs exactly one source of trees: --model"),
            "train --model bd --dataset x": (2, "exactly one"),
            "train --trees small.nwk": (2, "together"),
            "train --model bd --rates mu": (2, "only with --trees"),
            "train --model bd --architecture bag-min --head posterior": (
                2,
                "use the architecture ltt, gnn, dnn, lstm or stack",
            ),
            "train --model bd --architecture gnn --depth 7": (2, "gnn_depth must be from 1 to 6"),
            "train --model bd --architecture cnn": (2, "unknown architecture"),
            "train --dataset small.nwk": (1, "not a dataset"),
            "train --dataset old": (2, "overwritten"),
            "train --trees small.nwk --truth truth.csv": (2, "is label per unit of time"),
            "train --trees small.nwk --truth truth.csv --rates lambda": (
                1,
                "line 2: label '1st'",
            ),
            "train --trees small.nwk --truth truth.csv --rates label": (2, "the name of a rate"),
            f"train --trees small.nwk {own}": (1, "too few"),
            f"train --trees fossil.nwk {own}": (
                1,
                "fossil.nwk, tree 1: the tree is not ultrametric",
            ),
            "dataset --model bd": (2, "--count"),
            "dataset --model bd --count 5 --min-tips 99999": (1, "no tree is left"),
            "dataset --model bd --count 5 --rest old": (2, "overwritten"),
            "import evonn small.nwk": (2, "two files"),
            "import evonn small.nwk small.nwk --model bd": (
                1,
                "small.nwk: this is not a weight file",
            ),
        }.items():
            with self.subTest(line):
                self.assertIn(cause, self.run_command(f"{line} -o old", status).stderr)
        self.assertEqual(Path("old").read_text(), "earlier")
        self.assertEqual(sorted(os.listdir()), ["fossil.nwk", "old", "small.nwk", "truth.csv"])

    def test_a_parameters_name_cannot_drive_the_terminal(self):
        self.run_command(f"simulate {SOURCE} --count 150 --seed 1 -o own.nwk")
        Path("own.csv").write_text("tree,a\x1bc\n" + "".join(f"{i},{i}\n" for i in range(1, 151)))
        done = self.run_command(
            f"train --trees own.nwk --truth own.csv --rates none {TINY} --scale-free -o own"
        )
        shown = self.run_command("estimate small.nwk --network own").stdout
        self.assertNotIn("\x1b", done.stdout + shown)


if __name__ == "__main__":
    unittest.main()
