"""The limits of docs/limits.md: what passes one is refused, and large trees are within them.

Every command runs under a cap on its memory and its CPU time. The limits that take gigabytes to
reach are tried only if PHYLONN_LARGE_LIMITS is set.
"""

import gzip
import math
import os
import random
import resource
import shlex
import subprocess
import unittest
from pathlib import Path

from command_case import PHYLONN, CommandCase, rows_of

GIB = 1 << 30
PAGE = (Path(__file__).resolve().parents[2] / "docs" / "limits.md").read_text()
TRAIN = "train --model bd --seed 1 -o net"
SEQUENCES = "train-sequences --seed 1 -o net --architecture"
SIMULATE = "simulate --seed 1 --model"
EXPLOSIVE_PBD = "lambda1=5,lambda2=1,lambda3=5,mu1=0,mu2=0"

# A command with its option left open, and the most that the option takes.
OPTIONS = [
    ("check small.nwk --threads", 1024),
    ("estimate small.nwk --species", 10**12),
    ("estimate small.nwk --method exact --budget", 10**6),
    ("estimate small.nwk --method exact --samples", 10**6),
    ("bootstrap small.nwk --replicates", 10**6),
    ("lrtest small.nwk --replicates", 10**6),
    ("compare small.nwk --replicates", 9999),
    ("report small.nwk --replicates", 9999),
    (f"{SIMULATE} bd --count", 10**12),
    (f"{TRAIN} --count", 30_000_000),
    (f"{TRAIN} --epochs", 10_000),
    (f"{TRAIN} --batch", 65_536),
    (f"{TRAIN} --width", 2048),
    (f"{TRAIN} --depth", 16),
    (f"{TRAIN} --components", 32),
    (f"{TRAIN} --architecture lstm --width", 1024),
    (f"{TRAIN} --architecture gnn --depth", 6),
    ("evolve --taxa", 100_000),
    ("evolve --sites", 100_000_000),
    ("infer five.fasta --samples", 10**6),
    (f"{SEQUENCES} evopf --count", 1 << 26),
    (f"{SEQUENCES} compact --epochs", 10_000),
    (f"{SEQUENCES} compact --batch", 65_536),
    (f"{SEQUENCES} compact --width", 1024),
    (f"{SEQUENCES} compact --depth", 8),
    (f"{SEQUENCES} phyloformer --width", 256),
    (f"{SEQUENCES} phyloformer --heads", 32),
    (f"{SEQUENCES} phyloformer --depth", 64),
    (f"{SEQUENCES} evopf --depth", 48),
    (f"{SEQUENCES} evopf --pair-width", 1024),
    (f"{SEQUENCES} evopf --outer-width", 64),
]


def caterpillar(tips):
    """Its splits are where a Yule tree of rate 1 expects them."""
    age, steps = 0, []
    for count in range(tips, 1, -1):
        age += 1 / count
        steps.append(f":{1 / count!r},:{age!r})")
    return "(" * (tips - 1) + "".join(steps) + ";\n"


def balanced(levels):
    text = "t"
    for _ in range(levels):
        text = f"({text}:1,{text}:1)"
    return text + ";\n"


def fasta(count, sites=0):
    draw = random.Random(1).choices
    return "".join(f">s{i}\n{''.join(draw('ACGT', k=8))}{'A' * sites}\n" for i in range(count))


def write(name, text):
    Path(name).write_text(text)
    return name


def write_gzip(name, start, repeated, times):
    Path(name).write_bytes(gzip.compress(start) + gzip.compress(repeated) * times)
    return name


class CappedCase(CommandCase):
    gigabytes, seconds = 1, 10

    def run_capped(self, line, gigabytes=None):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (int((gigabytes or self.gigabytes) * GIB),) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (self.seconds,) * 2)

        return subprocess.run(
            [PHYLONN, *shlex.split(line)] + ([] if "--threads" in line else ["--threads", "1"]),
            preexec_fn=cap,
            capture_output=True,
            text=True,
            check=False,
        )

    def assert_refused(self, line, words, limit=None, gigabytes=None):
        """`limit` stands in `words` as the message has it, and on the page with its commas."""
        with self.subTest(line):
            done = self.run_capped(line, gigabytes)
            self.assertIn(done.returncode, (1, 2), done.stderr)
            self.assertRegex(done.stderr, words.format(limit))
            if limit:
                self.assertRegex(PAGE, rf" {limit:,}(?!,?\d)")


class LimitTest(CappedCase):
    def test_options(self):
        write("five.fasta", fasta(5))
        for line, most in OPTIONS:
            number = "1e\\+12" if most == 10**12 else "{}"
            self.assert_refused(f"{line} {most + 1}", f"must be from .* to {number},", most)

    def test_trees(self):
        write("nodes.nwk", "(" + "," * 20_000_000 + ");")
        self.assert_refused("check nodes.nwk", "limit of {} nodes", 20_000_000, gigabytes=2)
        write("old.nwk", "((A:1e100,B:1e100):1e100,C:2e100);")
        self.assert_refused("check old.nwk", "outside 1e-100 to 1e100")
        self.assert_refused("date old.nwk --age 1", "longer than the limit of 1e\\+100")
        self.assert_refused("evolve --tree small.nwk --rate 200", "{}", 1000)
        write("large.nwk", caterpillar(50_001))
        self.assert_refused("stats large.nwk", "limited to {} tips", 50_000)
        self.assert_refused("estimate large.nwk --model bd --method nn", "{}", 10_000)

    def test_a_file_that_is_too_large_is_not_read(self):
        with Path("large").open("wb") as file:
            file.truncate(GIB + (1 << 20))
        Path("net.checkpoint").symlink_to("large")
        for line in (
            "estimate small.nwk --species large",
            "estimate small.nwk --network large",
            "train --model bd -o net --resume",
            "import phyloformer large -o net",
            "alignment large",
        ):
            self.assert_refused(line, "larger than the limit of 1024 MiB")

    def test_likelihoods(self):
        ddd = "loglik small.nwk --model ddd --budget 1000000 --at"
        self.assert_refused(
            "estimate small.nwk --model ddd --species 1000000", "the time budget is"
        )
        self.assert_refused(f"{ddd} lambda=1e12,mu=1e11,K=100", "values this extreme")
        self.assert_refused(f"{ddd} lambda=1,mu=0.1,K=1e9 --species 3000000", "too costly")

    def test_simulations(self):
        for model in (
            "bd --at lambda=5,mu=0",
            "bd --at lambda=5,mu=0 --tree complete",
            "tdbd --at lambda=5,mu=0,alpha=0.1",
            f"pbd --at {EXPLOSIVE_PBD}",
        ):
            self.assert_refused(f"{SIMULATE} {model}", "limit of {} living", 2_000_000)
        line = f"{SIMULATE} ddd --at lambda=1e5,mu=1e3,K=100000"
        self.assert_refused(line, "limit of {} births and deaths", 40_000_000, gigabytes=2)
        self.assert_refused(f"{SIMULATE} ddd --at lambda=1000,mu=900,K=3", "never survives")
        self.assert_refused(f"{SIMULATE} bd --range lambda=1e-6:2e-6", "stays too small")
        self.assert_refused(f"{SIMULATE} bd --range lambda=1:1e12", "from 1e-12 to 1e12")

    def test_training(self):
        write("large.nwk", caterpillar(9000) * 100)
        write("truth.csv", "lambda\n" + "".join(f"{1 + i}\n" for i in range(100)))
        line = "train --trees large.nwk --truth truth.csv -o net --architecture gnn --preset paper"
        self.assert_refused(f"{line} --pooling-ratio 1", "over the limit of {}", 8192)
        self.assert_refused(f"{line} --batch 90", "the batch is limited to")
        line = "dataset --trees small.nwk -o data --rates none --truth"
        names = [f"p{i}" for i in range(17)]
        write("wide.csv", ",".join(names) + "\n" + ",".join("1" * 17) + "\n")
        self.assert_refused(f"{line} wide.csv", "{} parameters", 16)
        self.assert_refused(f"{line} truth.csv --model {'m' * 64}", "1 to {} bytes", 63)

    def test_alignments(self):
        write("many.fasta", fasta(100_001))
        self.assert_refused("alignment many.fasta", "limited to {} sequences", 100_000)
        write("claims.phy", "20000 60000\na ACGT\n")
        self.assert_refused("alignment claims.phy", "{} residues", GIB)
        self.assert_refused("evolve --taxa 20000 --sites 60000", "{} residues", GIB)
        write("name.fasta", f">{'n' * 10_001}\nACGT\n")
        self.assert_refused("alignment name.fasta", "limit of {} bytes", 10_000)

    def test_inference(self):
        for command in ("infer", "distances"):
            self.assert_refused(f"{command} {write('a', fasta(5001))}", "limit is {}", 5000)
        self.assert_refused(f"infer {write('a', fasta(2001))} --method bme", "up to {}", 2000)
        self.assert_refused(f"infer {write('a', fasta(3, 4_200_000))}", "up to 4166666 sites")

    def test_sequence_networks(self):
        self.assert_refused(f"{SEQUENCES} compact --count 2000001", "up to {} align", 2_000_000)
        for sizes in ("--taxa 5:5001", "--taxa 100 --sites 10:500000"):
            self.assert_refused(f"{SEQUENCES} compact {sizes}", "pass the limits of infer")
        for name in ("evopf", "phyloformer"):
            self.assert_refused(f"{SEQUENCES} {name} --taxa 201", "3 to {} sequences", 200)
            self.assert_refused(f"{SEQUENCES} {name} --sites 10001", "up to {} sites", 10_000)
            self.assert_refused(f"{SEQUENCES} {name} --taxa 200 --sites 9000", "limit is {}", 16)
        line = f"{SEQUENCES} evopf --width 256 --pair-width 1024 --heads 16 --depth 48"
        self.assert_refused(line, "parameters, and the limit is {}", 1 << 27)
        self.assert_refused(f"{SEQUENCES} evopf --batch 9000", "takes a batch of up to")

    def test_memory_that_runs_out_within_the_limits_is_an_error(self):
        self.assert_refused("evolve --taxa 10000 --sites 100000", "out of memory", gigabytes=0.5)

    def net_row(self, command, tips):
        done = self.run_capped(f"{command} large.nwk --format csv")
        self.assertEqual(done.returncode, 0, done.stderr)
        row = next(r for r in rows_of(done.stdout) if r.get("parameter", "net") == "net")
        self.assertEqual(int(row["tips"]), tips)
        return row

    def assert_fitted(self, text, tips, net_rate, *settings):
        write("large.nwk", text)
        self.assertEqual(self.net_row("check", tips)["status"], "ok")
        for setting in ("--recent none", "--method mle", *settings):
            row = self.net_row(f"estimate --model bd {setting}", tips)
            # Constant rates never give a tree so regular, and the checks of fit say so.
            self.assertEqual(row["status"], "inadequate")
            self.assertTrue(math.isclose(float(row["estimate"]), net_rate, rel_tol=0.02), row)

    def test_a_caterpillar_of_100_000_tips_is_checked_and_fitted(self):
        self.assert_fitted(caterpillar(100_000), 100_000, 1, "--recent auto")

    def test_a_balanced_tree_of_a_million_tips_is_checked_and_fitted(self):
        self.assert_fitted(balanced(20), 1 << 20, 0.5)  # it has two branches for each split
        # The default takes its long tips for a gap, so its rate is not that of pure birth.
        self.net_row("estimate --model bd", 1 << 20)


class LargeLimitTest(CappedCase):
    gigabytes, seconds = 8, 60

    def test_gzipped_text(self):
        name = write_gzip("large.gz", b">a\n", b"A" * (1 << 20), 1100)
        for command in ("check", "alignment", "estimate small.nwk --species"):
            self.assert_refused(f"{command} {name}", "limit of 1024 MiB", gigabytes=4)

    def test_cells(self):
        name = write_gzip("cells.gz", b"tree,species\n", b"1,9\n" * (1 << 18), 400)
        self.assert_refused(f"estimate small.nwk --species {name}", "{} cells", 200_000_000)

    def test_lineages(self):
        line = f"{SIMULATE} ddd --at lambda=100,mu=12,K=100000 --tree complete"
        self.assert_refused(line, "limit of {} lineages", 10_000_000)


if __name__ == "__main__":
    wanted = ["LimitTest"] + ["LargeLimitTest"] * ("PHYLONN_LARGE_LIMITS" in os.environ)
    unittest.main(defaultTest=wanted)
