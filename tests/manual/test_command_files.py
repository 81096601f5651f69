"""The files of the command call one another without a circle, and cli.h hides no such call."""

import graphlib
import os
import re
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path

from pages import ROOT

OBJECTS = Path(os.environ["PHYLONN"]).with_suffix(".p")


def symbols(selection):
    """Give (file, symbol) for each of the command's global symbols that nm selects."""
    objects = [f"{source.name}.o" for source in (ROOT / "cli").glob("*.c")]
    command = ["nm", "--extern-only", "--portability", "--print-file-name", selection, *objects]
    listing = subprocess.check_output(command, cwd=OBJECTS, text=True)
    return re.findall(r"^(\w+)\.c\.o: (\w+) ", listing, re.MULTILINE)


class CommandFiles(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.definers = {symbol: file for file, symbol in symbols("--defined-only")}
        cls.uses = defaultdict(set)
        for file, symbol in symbols("--undefined-only"):
            if symbol in cls.definers:
                cls.uses[file].add(cls.definers[symbol])

    def test_no_files_call_one_another_in_a_circle(self):
        self.assertIn("messages", self.uses["main"])
        graphlib.TopologicalSorter(self.uses).prepare()

    def test_the_header_that_all_share_declares_nothing_that_a_file_defines(self):
        header = (ROOT / "cli" / "cli.h").read_text(encoding="utf-8")
        code = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
        self.assertIn("say", self.definers)
        self.assertEqual(set(re.findall(r"\w+", code)) & self.definers.keys(), set())


if __name__ == "__main__":
    unittest.main()
