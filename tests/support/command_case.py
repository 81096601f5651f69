"""What the tests of the phylonn command share."""

import csv
import io
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

PHYLONN = os.environ["PHYLONN"]
PITFALLS = Path(__file__).resolve().parents[1] / "data" / "pitfalls"
SMALL = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);\n"


def rows_of(text, delimiter=","):
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


class CommandCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        Path("small.nwk").write_text(SMALL)

    def run_command(self, line, status=0, stdin=""):
        done = subprocess.run(
            [PHYLONN, *shlex.split(line)], input=stdin, capture_output=True, text=True, check=False
        )
        if status is None:  # a tree may be refused, and nothing else
            status = int("refused" in done.stderr)
        self.assertEqual(done.returncode, status, done.stderr)
        return done
