"""Ctrl-C ends a command, whatever it is waiting for or working on."""

import os
import shlex
import signal
import subprocess
import time
import unittest
from pathlib import Path

from command_case import PHYLONN, SMALL, CommandCase

PATIENCE = 120  # seconds; each of these commands would otherwise go on for hours, or for ever


def status_field(process, name):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(line.split()[1] for line in lines if line.startswith(f"{name}:"))


def is_waiting(process):
    catches = int(status_field(process, "SigCgt"), 16) >> (signal.SIGINT - 1) & 1
    return catches and status_field(process, "State") == "S"


def is_at_work(process):
    """Has it used a third of a second of CPU time?"""
    user_ticks = int(Path(f"/proc/{process.pid}/stat").read_text().split()[13])
    return user_ticks > os.sysconf("SC_CLK_TCK") / 3


class InterruptTest(CommandCase):
    def start(self, line, is_ready, stderr=subprocess.DEVNULL):
        process = subprocess.Popen(
            [PHYLONN, *shlex.split(line), "--threads", "2", "--seed", "1"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        while not is_ready(process):
            self.assertIsNone(process.poll())
            time.sleep(0.02)
        return process

    def assert_stops(self, line, is_ready, **streams):
        with self.subTest(line):
            process = self.start(line, is_ready, **streams)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
            self.assertFalse(Path("out").exists())

    def test_while_it_waits_for_input_or_for_a_reader(self):
        os.mkfifo("pipe")
        for line in (
            "estimate -",
            "infer -",
            "estimate pipe",
            "infer pipe",
            "estimate small.nwk --species pipe",
            "estimate small.nwk --network pipe",
            "estimate small.nwk -o pipe",
            "simulate --model bd --count 1e9",
        ):
            self.assert_stops(line, is_waiting)

    def test_while_it_works(self):
        Path("many.nwk").write_text(SMALL * 50_000)
        for line in (
            "estimate many.nwk --model ddd --method mle",
            "estimate many.nwk --model ddd --method exact",
            "bootstrap small.nwk --model ddd --method mle --replicates 1000000",
            "lrtest small.nwk --replicates 1000000",
            "train --model bd --count 500 --epochs 10000 --width 2048",
            "train-sequences --architecture compact --count 2000000",
        ):
            self.assert_stops(f"{line} -o out", is_at_work)

    def full_pipe(self):
        reading, writing = os.pipe()
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        os.set_blocking(writing, False)
        os.write(writing, bytes(1 << 20))
        os.set_blocking(writing, True)
        return writing

    def test_a_wait_that_begins_after_the_signal_ends_too(self):
        self.assert_stops("estimate -", is_waiting, stderr=self.full_pipe())

    def test_a_second_ctrl_c_ends_a_command_that_is_stuck(self):
        """It cannot write its last words, and the alarm that would free it is blocked."""
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
        self.addCleanup(signal.pthread_sigmask, signal.SIG_UNBLOCK, [signal.SIGALRM])
        process = self.start("estimate -", is_waiting, stderr=self.full_pipe())
        process.send_signal(signal.SIGINT)
        self.assertRaises(subprocess.TimeoutExpired, process.wait, 2)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)


if __name__ == "__main__":
    unittest.main()
