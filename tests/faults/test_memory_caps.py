"""Under any `ulimit -v`, a command gives its usual result or says that memory ran out."""

import itertools
import resource
import shlex
import subprocess
import unittest
from pathlib import Path

from command_case import PHYLONN, SMALL, CommandCase

KIB, MIB = 1 << 10, 1 << 20
GENES = Path(__file__).resolve().parents[2] / "examples" / "genes.fasta"
LINES = [
    "devices",
    "check trees.nwk.gz",
    "check wide.nwk",
    "stats small.nwk",
    "simulate --model ddd --prior paper --count 40 -o out.gz",
    "estimate trees.nwk.gz --model bd,ddd",
    "estimate small.nwk --model bd --method exact",
    "estimate small.nwk --model ddd --method mle --no-intervals",
    "bootstrap small.nwk --model bd --replicates 20",
    "lrtest small.nwk --replicates 2",
    "report small.nwk --model bd --replicates 19 -o out",
    "infer small.fasta --samples 4",
    "infer small.fasta --method bme",
    "train --model bd --count 300 --epochs 1 --width 16 -o out",
]


def run_capped(words, cap):
    """Give the exit status, the results and the messages. A spinning command gets SIGXCPU."""

    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

    done = subprocess.run([PHYLONN, *words], preexec_fn=limit, capture_output=True, check=False)
    results = [done.stdout]
    for path in Path().glob("out*"):
        results.append(path.read_bytes())
        path.unlink()
    return done.returncode, results, done.stderr.decode()


def smallest_cap_that_loads():
    """Below it the system cannot start the program, which then has no say."""
    low, high = 0, 100 * MIB
    while high - low > 4 * KIB:
        middle = (low + high) // 2
        status, _, messages = run_capped(["--version"], middle)
        if status == 0 or messages == "phylonn: out of memory\n":
            high = middle
        else:
            low = middle
    return high + 16 * KIB  # the stack starts at a random place


class MemoryCapTest(CommandCase):
    def runs_under(self, words, cap, usual):
        status, results, messages = run_capped(words, cap)
        place = f"under {cap // KIB} KiB: {messages}"
        if status == 0:
            self.assertTrue(words[0] == "devices" or results == usual, place)
        else:
            self.assertEqual(status, 1, place)
            self.assertRegex(messages, r"(out of memory|Cannot allocate memory)\n$", place)
        return status == 0

    def sweep(self, line, least):
        """In small steps until it runs, and in larger ones up to a gigabyte."""
        words = [*shlex.split(line), "--seed", "1", "--threads"]
        status, usual, messages = run_capped([*words, "1"], resource.RLIM_INFINITY)
        self.assertEqual(status, 0, messages)
        threads = itertools.cycle(["1", "2", "16"])
        cap = least
        while not self.runs_under([*words, next(threads)], cap, usual):
            cap += max(32 * KIB, (cap - least) // 16)
            self.assertLess(cap, 100 * MIB)
        for megabytes, count in itertools.product([100, 140, 300, 1000], ["2", "16"]):
            self.assertTrue(self.runs_under([*words, count], megabytes * MIB, usual), megabytes)

    def test_each_command_runs_or_says_that_memory_ran_out(self):
        self.run_command("simulate --model bd --prior paper --count 4 --seed 1 -o trees.nwk.gz")
        self.run_command("evolve --taxa 32 --sites 60 --seed 1 -o small.fasta")
        Path("wide.nwk").write_text(SMALL, encoding="utf-16")
        least = smallest_cap_that_loads()
        self.assertLess(least, 30 * MIB)
        for line in LINES:
            with self.subTest(line):
                self.sweep(line, least)

    def test_ordinary_work_fits_in_300_megabytes_with_any_number_of_threads(self):
        for line in (f"infer {GENES}", "train --model bd --count 3000 --epochs 1 -o out"):
            status, _, messages = run_capped([*shlex.split(line), "--threads", "64"], 300_000 * KIB)
            self.assertEqual(status, 0, messages)


if __name__ == "__main__":
    unittest.main()
