"""The command under mpirun, in shards, and resumed."""

import json
import os
import re
import resource
import shlex
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from command_case import PHYLONN, SMALL, CommandCase, rows_of

MPIRUN = os.environ["MPIRUN"]
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SLURM_EXAMPLE = EXAMPLES / "study.sbatch"
SIMULATE = "simulate --model bd --at lambda=0.4,mu=0.1 --seed 3 --quiet"
TRAIN = "train --model bd --prior paper --range lambda=0.1:0.4 --width 16 --depth 1 --seed 1"
STUDY = "reproduce unseen --model bd --scale 0.001 --format csv --quiet"
COMPARE = "compare sample.nwk --model bd,tdbd --replicates 19"
DATE = "date sample.nwk --age 5"
LOGLIK = "loglik many.nwk --model bd --at lambda=1,mu=0.5"
SHIFTS = "shifts sample.nwk --samples 50 --model uniform,jumps --fix mu=0,trend=0,coupling=1"
TRAITS = "traits sample.nwk --traits states.csv --samples 50 --classes 1"
# Commands that write the files "out" and "more", from the inputs of write_sample().
SHARED_JOBS = [
    f"{COMPARE} --format csv -o out",
    f"{COMPARE} --pool --unit Myr --format csv -o out",
    "report sample.nwk --model bd,tdbd --replicates 19 --pool --unit Myr -o out",
    f"report {EXAMPLES / 'shifted.nwk'} small.nwk --model bd --replicates 19 -o out",
    f"{DATE} -o out --table more",
    f"{LOGLIK} -o out",
    f"{SHIFTS} --rows tips -o out --tree-out more",
    f"{SHIFTS} --pool --species 8:12 -o out --tree-out more",
    f"{TRAITS} --rows nodes -o out",
    "check many.nwk -o out",
    "treedist small.nwk many.nwk -o out",
    f"infer {EXAMPLES / 'genes.fasta'} --samples 130 -o out --samples-out more",
    f"infer {EXAMPLES / 'genes.fasta'} --method nj --samples 6 -o out --samples-out more",
]
MPI_SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_odls_base_sigkill_timeout": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_plm_rsh_agent": "false",
}


def validation_losses(messages):
    losses = [float(word) for word in re.findall(r"validation loss (\S+)", messages)]
    assert losses
    return losses


def write_sample():
    """Write six trees of one clade, and a seventh that cannot be read; and ten times as many."""
    trees = [SMALL.replace("(F:2,G:2):4", f"(F:{i},G:{i}):{6 - i}") for i in (1, 2, 3, 4, 5, 1.5)]
    Path("sample.nwk").write_text("".join(trees) + "((A;\n")
    Path("many.nwk").write_text(Path("sample.nwk").read_text() * 10)
    Path("states.csv").write_text("tip,state\nA,0\nB,1\nC,0\nE,1\nF,1\n")


def take_outputs():
    """Return the bytes of the files that a job of SHARED_JOBS wrote, and delete the files."""
    paths = [path for path in (Path("out"), Path("more")) if path.exists()]
    contents = [path.read_bytes() for path in paths]
    for path in paths:
        path.unlink()
    assert contents
    return contents


class Journals(CommandCase):
    def leave_journal(self, line):
        """Cut a job short in the middle of a write, by a limit on the size of its files."""
        least, most = 100, 2**22
        while most > least + 1:
            limit = int((least * most) ** 0.5)
            subprocess.run(
                [PHYLONN, *shlex.split(line), "--resume"],
                preexec_fn=lambda size=limit: resource.setrlimit(
                    resource.RLIMIT_FSIZE, (size, size)
                ),
                capture_output=True,
                check=False,
            )
            if Path("out.journal").exists():
                return
            if Path("out").exists():  # the job reached its end
                take_outputs()
                most = limit
            else:  # it was cut short before it had any work to keep
                least = limit + 1
        self.fail(f"no journal: {line}")

    def test_a_job_that_was_cut_short_resumes_to_the_same_bytes(self):
        write_sample()
        for line in SHARED_JOBS:
            whole = self.run_command(line, status=None)
            outputs = take_outputs()
            self.leave_journal(line)
            self.assertEqual(self.run_command(f"{line} --resume", None).stderr, whole.stderr)
            self.assertEqual(take_outputs(), outputs, line)
            self.assertFalse(Path("out.journal").exists())

    def test_a_journal_refuses_another_seed_other_options_and_other_trees(self):
        write_sample()
        line = f"{COMPARE} -o out"
        self.leave_journal(f"{line} --seed 5")
        for other in ("", "--seed 6", "--seed 5 --species 9", "--seed 5 --unit Myr"):
            self.assertIn("other options", self.run_command(f"{line} {other} --resume", 1).stderr)
        Path("sample.nwk").write_text(SMALL)
        self.assertIn("other options", self.run_command(f"{line} --seed 5 --resume", 1).stderr)

    def test_a_journal_knows_the_options_and_each_input_of_every_kind_of_job(self):
        write_sample()
        shutil.copy(EXAMPLES / "genes.fasta", ".")
        Path("counts.csv").write_text("file,species\nmany.nwk,9\n")
        Path("clades.csv").write_text("clade,species\nA,3\n")
        for line, others, source in [
            ("infer genes.fasta --samples 130", ["--seed 2", "--method nj"], "genes.fasta"),
            ("report sample.nwk --model bd --replicates 19", ["--seed 2", "--pool"], "sample.nwk"),
            ("treedist small.nwk many.nwk", ["--drop A"], "small.nwk"),
            (f"{LOGLIK} --species counts.csv", ["--at lambda=2,mu=1"], "counts.csv"),
            (TRAITS, ["--rows nodes", "--root 0.9,0.1"], "states.csv"),
            (f"{SHIFTS} --clade-species clades.csv", ["--tree-out more"], "clades.csv"),
            (DATE, ["--rooted", "--table more", "--shard 1/2"], "sample.nwk"),
        ]:
            self.leave_journal(f"{line} -o out")
            for other in others:
                refused = self.run_command(f"{line} {other} -o out --resume", 1)
                self.assertIn("other options", refused.stderr)
            Path(source).write_text(Path(source).read_text() + "\n")
            self.assertIn("other options", self.run_command(f"{line} -o out --resume", 1).stderr)
            Path("out.journal").unlink()  # which the refusals have left alone


class Shards(CommandCase):
    def merged(self, line, count, ending, status=0):
        names = [f"part{i}.{ending}" for i in range(1, count + 1)]
        for i, name in enumerate(names):
            done = subprocess.run(
                [PHYLONN, *shlex.split(line), "--shard", f"{i + 1}/{count}", "-o", name],
                capture_output=True,
                check=False,
            )
            self.assertLessEqual(done.returncode, status, done.stderr)
        return self.run_command("merge " + " ".join(sorted(names))).stdout

    def test_simulated_shards_merge_into_the_whole_in_the_order_of_their_numbers(self):
        line = f"{SIMULATE} --count 25"
        self.assertEqual(self.merged(line, 11, "nwk.gz"), self.run_command(line).stdout)

    def test_a_simulated_shard_writes_nothing_but_its_trees(self):
        line = f"{SIMULATE} --count 4 --shard 1/2"
        self.assertEqual(self.run_command(f"{line} -o part.nwk").stdout, "")
        self.assertEqual(self.run_command(line).stdout, Path("part.nwk").read_text())

    def test_tables_merge_in_each_format_with_refused_trees_and_empty_shards(self):
        Path("more.nwk").write_text(SMALL + "((A;\n" + SMALL * 3)
        for form, count in [("csv", 2), ("tsv", 3), ("json", 7)]:
            line = "estimate more.nwk absent.nwk small.nwk --model bd --thin 1 --burnin 1"
            whole = self.run_command(f"{line} --format {form}", status=1).stdout
            self.assertEqual(self.merged(line, count, form, status=1), whole)
        self.assertEqual(len(json.loads(whole)), 6 * 4)

    def test_each_tree_keeps_its_own_replicates(self):
        line = "bootstrap small.nwk small.nwk --model bd --replicates 9 --seed 1"
        whole = self.run_command(f"{line} --format tsv").stdout
        self.assertEqual(self.merged(line, 2, "txt"), whole)

    def test_comparisons_likelihoods_checks_and_dated_trees_merge(self):
        write_sample()
        for line in (COMPARE, LOGLIK, "check sample.nwk"):
            whole = self.run_command(f"{line} --format tsv", status=1).stdout
            self.assertEqual(self.merged(line, 3, "tsv", status=1), whole)
        whole = self.run_command(f"{DATE} --table whole.tsv", status=1).stdout
        self.assertEqual(self.merged(DATE, 8, "nwk", status=1), whole)  # two have no dated tree
        self.run_command(f"{DATE} --table 1.tsv --shard 1/2")
        self.run_command(f"{DATE} --table 2.tsv --shard 2/2", status=1)
        merged = self.run_command("merge 1.tsv 2.tsv").stdout
        self.assertEqual(merged, Path("whole.tsv").read_text())

    def test_shifts_their_trees_and_traits_merge(self):
        write_sample()
        for line in (SHIFTS, TRAITS):
            whole = self.run_command(f"{line} --format tsv", status=1).stdout
            self.assertEqual(self.merged(line, 3, "tsv", status=1), whole)
        self.run_command(f"{SHIFTS} --tree-out whole.nwk", status=1)
        for i in range(1, 8):  # the last has no usable tree
            self.run_command(f"{SHIFTS} --tree-out {i}.nwk --shard {i}/7", status=int(i == 7))
        merged = self.run_command("merge " + " ".join(f"{i}.nwk" for i in range(1, 8))).stdout
        self.assertEqual(merged, Path("whole.nwk").read_text())

    def shards(self, line, count, name, status=0):
        for i in range(1, count + 1):
            self.run_command(f"{line} --shard {i}/{count} -o {name.format(i)}", status)

    def assert_refused(self, names, status, words):
        self.assertIn(words, self.run_command(f"merge {names} -o all", status).stderr)
        self.assertFalse(Path("all").exists())

    def test_merge_refuses_a_shard_that_is_missing_stale_or_repeated(self):
        line = f"{SIMULATE} --count 12"
        self.shards(line, 3, "p{}.nwk")
        Path("copy.nwk").write_bytes(Path("p2.nwk").read_bytes())
        self.assert_refused("p1.nwk p2.nwk", 1, "shard 3 is missing")
        self.assert_refused("p2.nwk p3.nwk", 1, "shard 1 is missing")
        self.assert_refused("p1.nwk p2.nwk p3.nwk p1.nwk", 2, "p1.nwk is named twice")
        self.assert_refused("p1.nwk p2.nwk copy.nwk", 2, "p2.nwk and copy.nwk are both shard 2")
        for other in (line.replace("--seed 3", "--seed 4"), f"{line} --age 9", f"{line}0"):
            self.run_command(f"{other} --shard 3/3 -o other.nwk")
            self.assert_refused(
                "p1.nwk p2.nwk other.nwk", 1, "other.nwk and p1.nwk come from different"
            )
        self.shards(line, 2, "p{}.nwk")
        self.assert_refused("p1.nwk p2.nwk p3.nwk", 1, "p3.nwk is shard 3 of 3")
        self.assertEqual(
            self.run_command("merge p2.nwk p1.nwk").stdout, self.run_command(line).stdout
        )

    def test_merge_refuses_comparisons_likelihoods_and_dated_trees_of_another_job(self):
        for name in ("sample.nwk", "many.nwk"):
            Path(name).write_text(SMALL * 2)
        for line, others in [
            (COMPARE, ["--seed 2", "--species 9"]),
            (LOGLIK, ["--at lambda=2,mu=1", "--sampling 0.5"]),
            (DATE, ["--rooted"]),
            ("check sample.nwk", ["--tolerance 0.1"]),
        ]:
            self.run_command(f"{line} --shard 1/2 -o first")
            for other in others:
                self.run_command(f"{line} {other} --shard 2/2 -o second")
                self.assert_refused("first second", 1, "second and first come from different jobs")
                Path("second").unlink()
            Path("first").unlink()

    def test_a_job_goes_by_the_contents_of_its_inputs_and_not_by_where_or_how_it_runs(self):
        Path("two.nwk").write_text(SMALL * 2)
        line = "estimate two.nwk --model bd"
        self.run_command(f"{line} --shard 1/2 -o b.csv --threads 1")
        os.utime("two.nwk", (0, 0))
        Path("a").write_text(self.run_command(f"{line} --format csv --quiet --shard 2/2").stdout)
        whole = self.run_command(f"{line} --format csv").stdout
        self.assertEqual(self.run_command("merge a b.csv").stdout, whole)
        Path("two.nwk").write_text(SMALL.replace("A", "Z") * 2)
        self.run_command(f"{line} --shard 2/2 -o a.csv")
        self.assert_refused("a.csv b.csv", 1, "different jobs")

    def test_second_tables_merge_too(self):
        Path("two.nwk").write_text(SMALL * 2)
        for line in (
            f"{SIMULATE} --count 4 --truth",
            "estimate two.nwk --model bd --method exact --samples 50 --samples-out",
            "bootstrap two.nwk --model bd --replicates 9 --seed 1 --replicates-out",
            "lrtest two.nwk --replicates 3 --seed 1 --replicates-out",
        ):
            self.run_command(f"{line} whole.tsv")
            for i in (1, 2):
                self.run_command(f"{line} {i}.tsv --shard {i}/2")
            merged = self.run_command("merge 1.tsv 2.tsv").stdout
            self.assertEqual(merged, Path("whole.tsv").read_text())

    def test_a_shard_can_be_read_by_itself(self):
        self.shards(f"{SIMULATE} --count 6", 2, "p{}.nwk")
        rows = rows_of(self.run_command("check p2.nwk --format csv").stdout)
        self.assertEqual(len(rows), 3)
        self.assertEqual({row["note"] for row in rows if int(row["tips"]) > 2}, {""})
        line = "stats small.nwk small.nwk --only gamma --shard 2/2 --format"
        (row,) = rows_of(self.run_command(f"{line} csv").stdout)
        self.assertRegex(row["shard"], r"^shard 2/2 of job [0-9a-f]{16} ends after 1$")
        (record,) = json.loads(self.run_command(f"{line} json").stdout)
        self.assertEqual(record["shard"], row["shard"])

    def test_merge_refuses_what_is_cut_short_edited_or_unlike_and_reads_windows_lines(self):
        Path("six.nwk").write_text(SMALL * 6)
        line = "stats six.nwk --only gamma"
        for form in ("json", "tsv", "csv"):
            self.shards(line, 2, f"p{{}}.{form}")
            lines = Path(f"p2.{form}").read_text().splitlines(keepends=True)
            for remaining in (
                [],
                lines[:1],
                lines[:3],
                [*lines[:2], *lines[3:]],
                [*lines[:3], "six"],
            ):
                Path("cut").write_text("".join(remaining))
                self.assert_refused(f"p1.{form} cut", 1, "cut is cut short")
            Path("twice").write_text("".join(lines * 2))
            self.assert_refused(f"p1.{form} twice", 1, "twice goes on after the end")
        Path("windows").write_bytes(
            ("\ufeff" + "".join(lines) + "\n").replace("\n", "\r\n").encode()
        )
        whole = self.run_command(f"{line} --format csv").stdout
        self.assertEqual(self.run_command("merge windows p1.csv").stdout, whole)
        Path("whole.csv").write_text(whole)
        self.assertIn("keeps the format", self.run_command("merge p1.csv -o all.json", 2).stderr)
        self.assert_refused("p1.csv p2.tsv", 1, "differs in its format")
        self.assert_refused("p1.csv p3.csv", 1, "p3.csv")
        self.assert_refused("p1.csv whole.csv", 1, "whole.csv does not say which shard")
        self.assert_refused("small.nwk", 1, "small.nwk does not say which shard")
        self.assert_refused("p1.csv -", 2, "not a plain file")

    def test_what_cannot_be_sharded_or_resumed_is_refused(self):
        for line, words in [
            ("estimate small.nwk --shard 0/2", "I from 1 to N"),
            ("estimate small.nwk --shard 3/2", "I from 1 to N"),
            ("estimate - --shard 1/2", "in files"),
            ("estimate small.nwk --pool --shard 1/2", "pooled"),
            ("compare small.nwk --pool --shard 1/2", "pooled"),
            ("shifts small.nwk --pool --shard 1/2", "pooled"),
            ("shifts small.nwk --tree-out t --tree-format nexus --shard 1/2", "Newick"),
            (f"{SIMULATE} --count 2 --shard 3/3", "more shards than trees"),
            ("estimate small.nwk --resume", "needs -o"),
        ]:
            self.assertIn(words, self.run_command(line, status=2, stdin=SMALL).stderr)


class OtherLaunchers(CommandCase):
    def launched(self, line, **variables):
        return subprocess.run(
            [PHYLONN, *shlex.split(line)],
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=False,
        )

    def test_ranks_that_cannot_meet_are_refused_unless_their_work_is_shared_out(self):
        line = f"{SIMULATE} --count 4 -o trees.nwk"
        for variables in (
            {"PMI_SIZE": "2", "PMI_RANK": "0"},
            {"SLURM_STEP_NUM_TASKS": "4", "SLURM_PROCID": "0"},
            {"PMIX_RANK": "3"},
        ):
            done = self.launched(line, **variables)
            self.assertEqual(done.returncode, 2)
            self.assertIn("every rank would do the whole job", done.stderr)
            self.assertFalse(Path("trees.nwk").exists())
            self.assertEqual(self.launched(f"{line} --shard 1/2", **variables).returncode, 0)
            self.assertEqual(self.launched(line, PHYLONN_NO_MPI="1", **variables).returncode, 0)
            Path("trees.nwk").unlink()

    def test_one_rank_a_batch_script_and_an_interactive_shell_are_not_refused(self):
        for variables in (
            {"PMI_SIZE": "1", "PMI_RANK": "0"},
            {"SLURM_NTASKS": "8", "SLURM_PROCID": "0"},
            {"SLURM_STEP_NUM_TASKS": "4", "SLURM_PTY_PORT": "40000"},
        ):
            self.assertEqual(self.launched("check small.nwk", **variables).returncode, 0)


class Ranks(CommandCase):
    def setUp(self):
        if not MPIRUN:
            self.assertFalse(os.environ.get("PHYLONN_NO_SKIPS"), "MPI is missing")
            self.skipTest("built without MPI")
        super().setUp()

    def launch(self, *words):
        return subprocess.Popen(
            [MPIRUN, *words],
            env=os.environ | MPI_SETTINGS,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def finish(self, job, status):
        out, err = job.communicate(timeout=600)
        self.assertEqual(job.returncode, status, err)
        return out, err

    def on_ranks(self, count, line, status=0):
        return self.finish(self.launch("-n", str(count), PHYLONN, *shlex.split(line)), status)

    def kill_a_rank(self, rank, line, is_ready):
        note_pid = 'echo $$ > pid$OMPI_COMM_WORLD_RANK; exec "$@"'
        job = self.launch("-n", "2", "sh", "-c", note_pid, "sh", PHYLONN, *shlex.split(line))
        while not is_ready():
            self.assertIsNone(job.poll(), "it ended before the kill")
            time.sleep(0.002)
        os.kill(int(Path(f"pid{rank}").read_text()), signal.SIGKILL)
        _, err = self.finish(job, 128 + signal.SIGKILL)
        self.assertIn(f"rank {rank}", err)
        return err

    def test_trees_and_estimates_are_the_same_bytes_on_1_2_and_4_ranks(self):
        results = []
        for count in (1, 2, 4):
            self.on_ranks(count, f"{SIMULATE} --count 150 -o t.nwk --truth t.tsv")
            self.on_ranks(count, "estimate t.nwk --model bd --method mle -o e.csv", status=1)
            results.append([Path(name).read_bytes() for name in ("t.nwk", "t.tsv", "e.csv")])
        self.assertEqual(len(rows_of(results[0][2].decode())), 150 * 4)
        self.assertEqual(results[1:], results[:1] * 2)
        self.assertEqual(sorted(os.listdir()), ["e.csv", "small.nwk", "t.nwk", "t.tsv"])

    def test_comparisons_reports_dates_and_inferred_trees_are_the_same_bytes_on_2_ranks(self):
        write_sample()
        for line in SHARED_JOBS:
            status = self.run_command(line, status=None).returncode
            outputs = take_outputs()
            self.on_ranks(2, line, status)
            self.assertEqual(take_outputs(), outputs, line)

    def test_a_refused_sample_has_no_likelihood_on_2_ranks(self):
        Path("broken.nwk").write_text("((A;\n" * 2)
        line = "estimate broken.nwk --pool --model bd --format csv"
        alone = self.run_command(line, status=1).stdout
        self.on_ranks(2, f"{line} -o out", 1)
        self.assertEqual(Path("out").read_text(), alone)
        self.assertEqual({row["loglik"] for row in rows_of(alone)}, {"NA"})

    def test_ranks_share_one_fresh_seed_and_print_once(self):
        line = "bootstrap small.nwk --model bd --replicates 30 --format csv"
        out, err = self.on_ranks(3, f"{line} -o rows")
        self.assertEqual(out, "")
        self.assertEqual(err.count("--seed"), 1)
        self.assertEqual(
            self.run_command(f"{line} --seed {err.split()[-1]}").stdout, Path("rows").read_text()
        )

    def test_several_ranks_need_a_file_for_each_output(self):
        for ending in ("", "-o -", "-o /dev/stdout", "-o trees.nwk --truth -"):
            out, err = self.on_ranks(2, f"{SIMULATE} --count 20 {ending}", status=2)
            self.assertEqual((out, err.count("needs -o FILE")), ("", 1))
        self.assertIn("cannot write", self.on_ranks(2, f"{SIMULATE} -o /dev/full", status=1)[1])

    def test_a_study_is_the_same_alone_in_shards_and_on_ranks(self):
        whole = self.run_command(f"{STUDY} --folder alone").stdout
        self.on_ranks(2, f"{STUDY} --folder ranks -o ranks.csv")
        self.assertEqual(Path("ranks.csv").read_text(), whole)
        finished = []
        for shard in ("1/2", "2/2"):
            self.assertEqual(self.run_command(f"{STUDY} --folder s --shard {shard}").stdout, "")
            finished.append({path.name for path in Path("s").glob("*/*")})
        self.assertLess(finished[0], finished[1])
        self.assertEqual(finished[1], {path.name for path in Path("alone").glob("*/*")})
        self.assertEqual(self.run_command(f"{STUDY} --folder s").stdout, whole)

    def test_a_killed_rank_ends_the_training_and_it_resumes_to_the_same_network(self):
        line = f"{TRAIN} --count 10000 --epochs 60 --patience 0 -o"
        self.kill_a_rank(0, f"{line} resumed", Path("resumed.checkpoint").exists)
        self.assertFalse(Path("resumed").exists())
        self.assertNotIn("epoch 1:", self.on_ranks(2, f"{line} resumed --resume")[1])
        losses = validation_losses(self.on_ranks(2, f"{line} whole")[1])
        alone = validation_losses(self.run_command(f"{line} alone").stderr)
        for got, want in zip(losses[:5], alone[:5], strict=True):  # later, rounding has grown
            self.assertAlmostEqual(got, want, delta=2e-3)
        self.assertEqual(Path("resumed").read_bytes(), Path("whole").read_bytes())
        self.assertFalse(Path("resumed.checkpoint").exists())

    def test_a_killed_rank_keeps_the_old_output_and_the_journal_resumes(self):
        line = "bootstrap small.nwk small.nwk small.nwk --replicates 1000"
        journal = Path("out.csv.journal")
        Path("out.csv").write_text("old")
        err = self.kill_a_rank(
            1,
            f"{line} --model bd -o out.csv",
            lambda: journal.exists() and journal.stat().st_size > 5000,
        )
        self.assertIn("--resume", err)
        self.assertEqual(Path("out.csv").read_text(), "old")
        other = self.run_command(f"{line} --model ddd -o out.csv --resume", status=1)
        self.assertIn("other options", other.stderr)
        seed = re.search(r"--seed \d+", err)[0]
        self.assertIn(
            seed, self.run_command(f"{line} --model bd --seed 1 -o out.csv --resume", 1).stderr
        )
        self.assertIn(seed, self.on_ranks(3, f"{line} --resume -o out.csv --model bd")[1])
        whole = self.run_command(f"{line} --model bd {seed} --format csv").stdout
        self.assertEqual(Path("out.csv").read_text(), whole)
        self.assertFalse(journal.exists())

    def test_a_failure_is_told_once_by_the_rank_that_had_it(self):
        self.assertEqual(
            self.on_ranks(2, "consensus small.nwk", 2)[1].count("cannot divide its work"), 1
        )
        line = [PHYLONN, "estimate", "small.nwk", "-o", "rates.csv"]
        job = self.launch("-n", "1", *line, ":", "-n", "1", *line, "--device", "none")
        self.assertIn("rank 1: unknown device", self.finish(job, 2)[1])
        job = self.launch("-n", "1", *line, ":", "-n", "1", *line, "--species", "9")
        self.assertIn("different options", self.finish(job, 1)[1])

    def test_a_failure_ends_a_study_whose_other_rank_is_busy(self):
        folder = Path(
            "s", f"{self.run_command('--version').stdout.split()[1]}-scale-1-seed-1-compact"
        )
        folder.mkdir(parents=True)
        (folder / "ddd-narrow-complete-gnn.safetensors").write_text("damaged")
        line = "reproduce unseen --model ddd --scale 1 --folder s -o findings.csv"
        _, err = self.on_ranks(2, line, status=1)
        self.assertRegex(err, "rank 1: .*ddd-narrow-complete-gnn")
        self.assertFalse((folder / "ddd-narrow-gnn.safetensors").exists())

    def test_the_slurm_example_runs_and_passes_over_what_is_done(self):
        path = f"{Path(PHYLONN).parent}:{Path(MPIRUN).parent}:{os.environ['PATH']}"
        Path("hosts").write_text("localhost slots=2\n")
        settings = MPI_SETTINGS | {"PATH": path, "OMPI_MCA_orte_default_hostfile": "hosts"}
        trained = set()
        for _ in range(2):
            done = subprocess.run(
                ["bash", SLURM_EXAMPLE, "2000"],
                env=os.environ | settings,
                capture_output=True,
                text=True,
                check=False,
            )
            self.assertEqual(done.returncode, 0, done.stderr)
            trained.add(Path("network.safetensors").stat().st_mtime_ns)
        self.assertEqual(len(trained), 1)
        self.assertEqual(rows_of(Path("errors.csv").read_text())[0]["trees"], "200")


if __name__ == "__main__":
    unittest.main()
