"""The phylonn command, as a user or a script meets it."""

import gzip
import json
import os
import pty
import re
import shlex
import signal
import subprocess
import unittest
from pathlib import Path
from unittest import mock

from command_case import PHYLONN, SMALL, CommandCase, rows_of

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = str(ROOT / "examples" / "simulated.nwk")
PHYLOGRAM = "((A:0.13,B:0.25):0.1,C:0.02);\n"


class CommandTest(CommandCase):
    def test_formats_hold_the_same_rows(self):
        as_csv = rows_of(self.run_command("estimate small.nwk --format csv").stdout)
        as_tsv = rows_of(self.run_command("estimate small.nwk --format tsv").stdout, "\t")
        self.run_command("estimate small.nwk -o out.json.gz")
        as_json = json.loads(gzip.decompress(Path("out.json.gz").read_bytes()))
        self.assertEqual(
            ",".join(as_csv[0]),
            "file,tree,tips,species,crown_age,model,method,parameter,estimate,lower,upper,status,"
            "note,loglik,aic,ess,log_marginal,"
            "condition,dependence,start,density,name,"
            "recent,probability,adequacy_timing,adequacy_shape,recent_probability,verdict,unit",
        )
        self.assertEqual(as_csv, as_tsv)
        self.assertEqual([float(r["upper"]) for r in as_csv], [r["upper"] for r in as_json])
        self.assertEqual([r["model"] for r in as_csv], ["bd"] * 4 + ["ddd"] * 6)

    def test_a_person_sees_no_point_value_for_an_unbounded_k_and_each_note_once(self):
        shown = self.run_command("estimate small.nwk small.nwk").stdout
        self.assertEqual(
            len(re.findall(r"K +at least [\d.]+; no limit detected \[\d\]\n", shown)), 2
        )
        self.assertEqual(shown.count("assumed to be complete"), 1)
        self.assertLessEqual(max(map(len, shown.splitlines())), 100)

    def test_loglik_gives_a_row_for_each_point_and_spares_the_rest_of_a_refused_tree(self):
        line = "loglik - --model ddd --at lambda=1,mu=0,K=inf --at lambda=1,mu=0,K=5"
        done = self.run_command(f"{line} --density tree --format csv", 1, PHYLOGRAM + SMALL)
        # Pure birth at rate 1 gives minus the tree's length.
        self.assertEqual([r["loglik"] for r in rows_of(done.stdout)], ["NA", "NA", "-34", "-Inf"])
        self.assertIn("1 of 2 trees", done.stderr)
        self.assertRegex(self.run_command(line, 0, SMALL).stdout, r"ddd +1 +0 +5 +-Inf\n")

    def test_a_person_sees_the_likelihood_beside_a_fit_and_a_script_gets_draws(self):
        shown = self.run_command("estimate small.nwk --method mle --model bd --fix mu=0").stdout
        self.assertRegex(shown, r"lambda +0.147 .*\n +mu +0 +fixed\n")  # 5 splits over 34
        self.assertIn("maximum log-likelihood is -8.005, and the AIC is 18.01", shown)
        shown = self.run_command("estimate small.nwk --samples 600 --samples-out draws.csv").stdout
        self.assertEqual(shown.count("effective draws"), 2)
        draws = rows_of(Path("draws.csv").read_text())
        self.assertEqual([row["K"] == "NA" for row in draws], [True] * 600 + [False] * 600)

    def test_refused_input_gives_status_1_and_spares_the_rest(self):
        text = SMALL + PHYLOGRAM + "((A:1,B:?):1,C:2);\n" + SMALL
        done = self.run_command("check - absent.nwk --format csv", 1, text)
        statuses = [(r["tree"], r["status"]) for r in rows_of(done.stdout)]
        self.assertEqual(
            statuses,
            [("1", "ok"), ("2", "unusable"), ("3", "unusable"), ("4", "ok"), ("NA", "unusable")],
        )
        for words in ("phylogram", "line 3, column 9", "absent.nwk: cannot read", "2 of 4 trees"):
            self.assertIn(words, done.stderr)
        rows = rows_of(self.run_command("estimate - --model bd --format csv", 1, text).stdout)
        self.assertEqual([r["estimate"] == "NA" for r in rows[::4]], [False, True, True, False])

    def test_stats_prints_a_record_for_a_person_and_refuses_like_check(self):
        self.assertRegex(self.run_command("stats small.nwk").stdout, r"\nsackin +20\ncolless +2\n")
        done = self.run_command(
            "stats - --only gamma --only mpd --format csv", 1, PHYLOGRAM + SMALL
        )
        self.assertEqual([r["mpd"] == "NA" for r in rows_of(done.stdout)], [True, False])

    def test_wrong_usage_gives_status_2_and_its_cause(self):
        for line, cause in {
            "frobnicate": "unknown command",
            "estimate": "name a tree file",
            "estimate small.nwk --colour": "option '--colour'",
            "estimate small.nwk --pool=yes": "takes no value",
            "estimate small.nwk --unit=": "--unit needs a value",
            "estimate small.nwk --level": "a value must follow",
            "estimate small.nwk --level 95": "level must be",
            "estimate small.nwk --model yule": "choose bd, tdbd, ddd or pbd",
            "estimate small.nwk --model tdbd --prior paper": "no prior called paper",
            "estimate small.nwk --samples-out small.nwk": "named twice",
            "loglik small.nwk --model bd": "--at",
            "loglik small.nwk --model bd --at lambda=1 --at mu=0": "no value for mu",
            "estimate small.nwk --format xml": "unknown format",
            "estimate small.nwk --species 0.5": "--sampling",
            "estimate small.nwk --species 1,200": "digits alone",
            "estimate small.nwk --sampling 0": "above 0",
            "estimate small.nwk --species 9 --sampling 0.5": "not both",
            "estimate small.nwk --threads -1": "threads",
            "evaluate small.nwk": "--truth",
            "simulate --model bd --count 1.5": "whole number",
            "simulate --model bd --seed -1": "whole number",
            "simulate --model bd --dependence extinction-power": "dependence does not apply",
            "train --model bd": "-o FILE",
        }.items():
            with self.subTest(line):
                done = self.run_command(line, 2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_a_mistake_costs_no_file(self):
        Path("old.csv").write_text("earlier results")
        self.run_command("estimate small.nwk -o ./small.nwk", 2)
        self.run_command("simulate --model bd -o new.txt --truth ./new.txt", 2)
        self.run_command("estimate smal.nwk -o old.csv", 1)
        self.run_command("estimate small.nwk --species absent.csv -o old.csv", 1)
        self.run_command("simulate --model bd --at lambda=50,mu=0 -o old.csv", 1)
        self.assertEqual(Path("small.nwk").read_text(), SMALL)
        self.assertEqual(Path("old.csv").read_text(), "earlier results")
        self.assertEqual(sorted(os.listdir()), ["old.csv", "small.nwk"])

    def test_a_table_must_say_which_tree_each_row_is_for(self):
        Path("keyed.csv").write_text("tree,species\n1,9\n2,12\n")
        done = self.run_command("estimate small.nwk small.nwk --species keyed.csv", 1)
        self.assertIn("needs a `file` column", done.stderr)
        Path("ordered.csv").write_text("species,lambda,mu\n9,0.2,0.1\n9,0.3,0.1\n")
        self.run_command("evaluate - --truth ordered.csv", 0, SMALL * 2)
        self.assertIn(
            "2 rows for 1", self.run_command("evaluate - --truth ordered.csv", 1, SMALL).stderr
        )
        Path("mixed.csv").write_text("tree,model,lambda\n1,bd,0.2\n2,ddd,0.3\n")
        self.assertIn(
            "several models", self.run_command("evaluate - --truth mixed.csv", 1, SMALL * 2).stderr
        )

    def test_a_redirected_log_is_added_to(self):
        Path("log").write_text("kept\n")
        with Path("log").open("a") as log:
            subprocess.run(
                [PHYLONN, "check", "small.nwk", "-o", "/dev/fd/1"], stdout=log, check=True
            )
        self.assertRegex(Path("log").read_text(), "^kept\nfile")

    def test_a_failed_write_is_no_success(self):
        with Path("/dev/full").open("w") as full:
            done = subprocess.run(
                [PHYLONN, "check", "small.nwk"], stdout=full, stderr=subprocess.PIPE, check=False
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"No space", done.stderr)

    def test_labels_cannot_drive_the_terminal(self):
        done = self.run_command(
            "estimate -", 1, "((A\x1b]0;x\x07:1,B:1):1,C:2);((\x1bc:1,B:2):1,C:3);"
        )
        self.assertNotIn("\x1b", done.stdout + done.stderr)

    def test_every_command_has_help_with_an_example(self):
        names = "check stats estimate simulate dataset train import evaluate devices"
        for name in names.split():
            self.assertIn(name, self.run_command("--help").stdout)
            shown = self.run_command(f"{name} --help").stdout
            self.assertRegex(shown, rf"\nExamples?:\n  # .*\n  phylonn {name}")
        devices = rows_of(self.run_command("devices --format csv").stdout)
        self.assertEqual([r["status"] for r in devices].count("in use"), 1)

    def test_cuda_answers_or_fails_with_the_cause_that_devices_gives(self):
        devices = rows_of(self.run_command("devices --format csv").stdout)
        cuda = next(row for row in devices if row["device"] == "cuda")
        is_absent = cuda["status"] == "unavailable"
        done = self.run_command("estimate small.nwk --device cuda", int(is_absent))
        self.assertIn(cuda["note"] if is_absent else "", done.stderr)
        self.assertEqual("was not found" in cuda["note"], not os.environ["PHYLONN_PLUGIN"])

    def test_a_plugin_that_lacks_a_library_names_it(self):
        Path("empty.c").write_text("")
        for line in ("-o libabsent.so", "-o libphylonn-cuda.so -Wl,--no-as-needed -L. -labsent"):
            subprocess.run(["cc", "-shared", "empty.c", *line.split()], check=True)
        Path("libabsent.so").unlink()
        with mock.patch.dict(os.environ, LD_LIBRARY_PATH=os.getcwd()):
            done = self.run_command("estimate small.nwk --device cuda", 1)
            self.assertIn("cannot be loaded: libabsent.so", done.stderr)
            self.run_command("estimate small.nwk")

    def test_an_announced_seed_repeats_the_run(self):
        first = self.run_command("simulate --model ddd --count 3")
        seed = re.search(r"--seed (\d+)", first.stderr)[1]
        self.assertEqual(
            self.run_command(f"simulate --model ddd --count 3 --seed {seed}").stdout, first.stdout
        )
        self.assertNotEqual(self.run_command("simulate --model ddd --count 3").stdout, first.stdout)

    def test_simulate_train_and_evaluate_chain(self):
        common = "--model bd --prior paper --seed 1"
        self.run_command(f"simulate {common} --count 300 -o trees.nwk.gz --truth truth.tsv")
        trained = self.run_command(
            f"train {common} --count 4000 --epochs 5 --width 32 --batch 64 -o own.safetensors"
        )
        self.assertIn("epoch 5: training loss", trained.stderr)
        line = "evaluate trees.nwk.gz --truth truth.tsv --network own.safetensors --format json"
        done = subprocess.run([PHYLONN, *shlex.split(line)], capture_output=True, check=False)
        overall = json.loads(done.stdout)[0]
        self.assertEqual(done.returncode, 1 if overall["refused"] else 0)
        self.assertEqual(overall["trees"] + overall["refused"], 300)
        self.assertLess(overall["mae"], 0.11)  # the prior's median would be off by 0.17

    def test_a_long_run_shows_time_left_and_stops_cleanly_on_ctrl_c(self):
        for line in ("train --model ddd --count 2e6", "simulate --model ddd --count 1e9"):
            Path("out").write_text("earlier")
            screen, terminal = pty.openpty()
            with subprocess.Popen(
                [PHYLONN, *line.split(), "-o", "out"], stderr=terminal
            ) as process:
                os.close(terminal)
                shown = b""
                while not re.search(rb"simulating \[[# ]+\] +\d+% +[\d:]+ left", shown):
                    shown += os.read(screen, 1000)
                process.send_signal(signal.SIGINT)
                while b"stopped" not in shown:
                    shown += os.read(screen, 1000)
            os.close(screen)
            self.assertEqual(process.returncode, -signal.SIGINT)
            self.assertEqual(Path("out").read_text(), "earlier")
            self.assertEqual(sorted(os.listdir()), ["out", "small.nwk"])

    def peak_kilobytes(self, trees):
        Path("many.nwk").write_text(SMALL * trees)
        line = shlex.split("estimate many.nwk -o /dev/null --format csv")
        subprocess.run(["time", "-f", "%M", "-o", "peak", PHYLONN, *line], check=True)
        return int(Path("peak").read_text())

    def test_memory_does_not_grow_with_the_number_of_trees(self):
        self.assertLess(self.peak_kilobytes(30000), self.peak_kilobytes(3000) + 1500)

    def test_the_example_tree_is_the_simulation_that_it_says_it_is(self):
        label, tree = Path(EXAMPLE).read_text().splitlines()
        line = re.search(r"phylonn (simulate .*)\]", label)[1]
        self.assertEqual(self.run_command(line).stdout.strip(), tree)
        rows = rows_of(
            self.run_command(f"estimate {shlex.quote(EXAMPLE)} --model ddd --format csv").stdout
        )
        truth = dict(re.findall(r"(lambda|mu|K)=([\d.]+)", line))
        for row in rows[:3]:
            self.assertLess(float(row["lower"]), float(truth[row["parameter"]]))
            self.assertGreater(float(row["upper"]), float(truth[row["parameter"]]))


if __name__ == "__main__":
    unittest.main()
