"""A full disk, a closed pipe or kill -9 spoils no file, and never passes for success."""

import errno
import os
import re
import resource
import shlex
import signal
import subprocess
import time
import unittest
from pathlib import Path

from command_case import PHYLONN, SMALL, CommandCase

SOURCE = "--model bd --prior paper --range lambda=0.15:0.2 --count 100 --seed 1"
SIMULATE = f"simulate {SOURCE}"
TRAIN = f"train {SOURCE} --architecture lstm --width 4 --epochs 1"
SEQUENCES = "--model jc --taxa 5 --sites 40 --seed 1"
TRAIN_SEQUENCES = f"train-sequences --architecture compact {SEQUENCES} --count 4 --width 4"
EXACT = "estimate small.nwk --model bd --method exact --fix mu=0.01 --samples 50"
BOOTSTRAP = "bootstrap small.nwk --model bd --replicates 9 --seed 1"
REPORT = "report small.nwk --model bd --replicates 19"
FAMILY = Path(__file__).resolve().parent.parent / "data" / "likelihood" / "bd_0021.nwk"

# These print their result, unless they are given -o.
PRINTING = [
    "check small.nwk",
    "check small.nwk --format json",
    "stats small.nwk",
    "estimate small.nwk",
    "loglik small.nwk --model bd --at lambda=0.2,mu=0.1",
    "compare small.nwk --replicates 0",
    "treedist small.nwk small.nwk",
    "consensus small.nwk",
    "date small.nwk --age 3",
    "alignment genes.fasta --fasta",
    "distances genes.fasta",
    "infer genes.fasta --samples 2",
    f"evolve {SEQUENCES}",
    "devices",
    SIMULATE,
    BOOTSTRAP,
    REPORT,
]
# Each writes a file to the place that is left open, and nothing else.
FILES = [
    *(f"{line} -o {{}}" for line in PRINTING),
    f"{SIMULATE} --truth {{}}",
    f"{EXACT} --samples-out {{}}",
    f"{BOOTSTRAP} --replicates-out {{}}",
    "infer genes.fasta --samples 2 --samples-out {}",
    f"evolve {SEQUENCES} --truth {{}}",
    "consensus small.nwk --splits {}",
    "date small.nwk --age 3 --table {}",
    f"dataset {SOURCE} -o {{}}",
    "dataset trees.dataset --split 0.5 --seed 1 -o /dev/null --rest {}",
    "dataset trees.dataset --export {}",
    f"{TRAIN_SEQUENCES} --epochs 1 -o /dev/null --log {{}}",
]
# These write several files, in the folder `out`.
FOLDERS = [
    f"{TRAIN} -o out/weights --log out/log.csv --figures out",
    f"{TRAIN_SEQUENCES} --epochs 1 -o out/weights",
    f"{REPORT} -o out/page.html --figures out",
    f"{BOOTSTRAP} --figures out",
    f"evolve {SEQUENCES} --count 3 --folder out",
    "reproduce empirical families --model bd --folder out",
]


def start(line, most_bytes=None, closed=(), **streams):
    def prepare():
        if most_bytes is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        for descriptor in closed:
            os.close(descriptor)

    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | streams
    words = [PHYLONN, *shlex.split(line)]
    return subprocess.Popen(words, text=True, preexec_fn=prepare, **streams)


def contents(folder="out"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def clear():
    for path in contents():
        path.unlink()


def has_nameless_files():
    try:
        os.close(os.open("out", os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        return False
    return True


class OutputTest(CommandCase):
    def setUp(self):
        super().setUp()
        for name in ("out", "families"):
            Path(name).mkdir()
        Path("families/one.nwk").write_bytes(FAMILY.read_bytes())
        self.run_command(f"evolve {SEQUENCES} -o genes.fasta")
        self.run_command(f"dataset {SOURCE} -o trees.dataset")

    def assert_ends(self, process, status, cause=None):
        message = process.communicate()[1]
        self.assertEqual(process.returncode, status, (process.args, message))
        if cause:
            self.assertIn(os.strerror(cause), message, process.args)

    def test_a_full_device_is_an_error(self):
        for line in [*FILES, f"{TRAIN} -o {{}}", f"{TRAIN_SEQUENCES} --epochs 1 -o {{}}"]:
            self.assert_ends(start(line.format("/dev/full")), 1, errno.ENOSPC)

    def test_a_disk_that_fills_at_the_last_byte_or_before_keeps_the_old_file(self):
        gzipped = [f"{SIMULATE} -o {{}}.gz", "stats small.nwk -o {}.csv.gz"]
        for line in (line.format("out/result") for line in FILES + gzipped):
            self.assert_ends(start(line), 0)
            ((path, whole),) = contents().items()
            path.write_text("old")
            for room in (0, len(whole) - 1):
                self.assert_ends(start(line, room), 1, errno.EFBIG)
                self.assertEqual(contents(), {path: b"old"}, line)
            clear()

    def test_each_of_several_files_is_whole_or_absent(self):
        for line in FOLDERS:
            self.assert_ends(start(line), 0)
            whole = contents()
            for size in sorted({len(data) for data in whole.values()}):
                clear()
                self.assert_ends(start(line, size - 1), 1, errno.EFBIG)
                self.assertLessEqual(contents().items(), whole.items(), line)
            clear()

    def test_a_training_without_room_keeps_its_old_weights_and_checkpoint(self):
        line = f"{TRAIN_SEQUENCES} -o out/weights --epochs 2"
        self.assert_ends(start(f"{line} --log /dev/full"), 1, errno.ENOSPC)
        before = contents()
        self.assertEqual({path.name for path in before}, {"weights", "weights.checkpoint"})
        self.assert_ends(start(f"{line} --resume", 1000), 1, errno.EFBIG)
        self.assertEqual(contents(), before)
        self.assert_ends(start(f"{line} --resume"), 0)
        self.assertEqual(contents(), {Path("out/weights"): before[Path("out/weights")]})

    def test_trees_are_not_replaced_when_their_truth_cannot_be(self):
        Path("out/trees").write_text("old")
        for line in (f"{SIMULATE} -o", "dataset trees.dataset --export"):
            self.assert_ends(start(f"{line} out/trees --truth /dev/full"), 1, errno.ENOSPC)
            self.assertEqual(Path("out/trees").read_text(), "old")

    def test_standard_output_that_is_full_closed_or_unread_is_an_error(self):
        names = re.findall(r"^  ([a-z-]+)  ", self.run_command("--help").stdout, re.MULTILINE)
        self.assertIn("train-sequences", names)
        helps = ["--help", "--version", *(f"{name} --help" for name in names)]
        reading, writing = os.pipe()
        os.close(reading)
        with Path("/dev/full").open("w") as full, os.fdopen(writing, "w") as unread:
            for line in [*PRINTING, "dataset trees.dataset", *helps]:
                self.assert_ends(start(line, stdout=full), 1, errno.ENOSPC)
                self.assert_ends(start(line, closed=[1]), 1, errno.EBADF)
                process = start(line, stdout=unread)
                self.assert_ends(process, -signal.SIGPIPE if line in helps else 1)

    def test_what_is_meant_for_a_closed_stream_goes_into_no_file(self):
        self.assert_ends(start(f"{SIMULATE} --truth out/truth", closed=[1]), 1, errno.EBADF)
        self.assertEqual(contents(), {})
        Path("bad.nwk").write_text(SMALL + "(A:1,B;")
        self.assert_ends(start("check bad.nwk -o out/rows.csv"), 1)
        whole = contents()
        for closed in ([2], [0, 2], [0, 1, 2]):
            self.assert_ends(start("check bad.nwk -o out/rows.csv", closed=closed), 1)
            self.assertEqual(contents(), whole)

    def kill_when(self, line, is_time):
        with start(line, stderr=subprocess.DEVNULL) as process:
            try:
                while not is_time(process):
                    self.assertIsNone(process.poll(), line)
                    time.sleep(0.002)
            finally:
                process.kill()
        self.assertEqual(process.returncode, -signal.SIGKILL)

    def test_a_kill_in_mid_write_leaves_the_old_files_and_no_others(self):
        def has_written(process):
            counts = Path(f"/proc/{process.pid}/io").read_text()
            return int(re.search(r"wchar: (\d+)", counts)[1]) > 300_000

        endless = "--model bd --prior paper --count 100000000 --seed 1 --threads 1"
        old = {Path("out/one"): b"old", Path("out/two.gz"): b"old"}
        for line in (
            f"simulate {endless} -o out/two.gz --truth out/one",
            f"dataset {endless} --split 0.5 -o out/one --rest out/two.gz",
            "evolve --model jc --taxa 500 --sites 100000 --seed 1 -o out/one --truth out/two.gz",
        ):
            for path, data in old.items():
                path.write_bytes(data)
            self.kill_when(line, has_written)
            left = contents()
            if not has_nameless_files():
                left = {path: data for path, data in left.items() if path.suffix != ".tmp"}
            self.assertEqual(left, old, line)

    def test_a_checkpoint_is_whole_whenever_the_kill_comes(self):
        # Its epochs are so short that it is nearly always writing.
        line = f"{TRAIN_SEQUENCES} --epochs 10000 -o out/weights --resume --threads 1"
        checkpoint, seen = Path("out/weights.checkpoint"), [b""]

        def has_moved_on(_):
            seen.append(checkpoint.read_bytes() if checkpoint.exists() else b"")
            return seen[-1] != seen[-2]

        # Each run can move on only from a sound checkpoint.
        for _ in range(8):
            seen.append(checkpoint.read_bytes() if checkpoint.exists() else b"")
            self.kill_when(line, has_moved_on)


if __name__ == "__main__":
    unittest.main()
