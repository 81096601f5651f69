"""The files of the command call one another without a circle, and through their own headers."""

import graphlib
import os
import re
import subprocess
import unittest
from pathlib import Path

from pages import ROOT

OBJECTS = Path(os.environ["PHYLONN"]).with_suffix(".p")


def symbols_in(source, *selection):
    command = ["nm", "--extern-only", "--portability", *selection, OBJECTS / f"{source.name}.o"]
    listing = subprocess.check_output(command, text=True)
    return {line.split()[0] for line in listing.splitlines()}


class CommandFiles(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        sources = sorted((ROOT / "cli").glob("*.c"))
        cls.definers = {
            symbol: source.stem
            for source in sources
            for symbol in symbols_in(source, "--defined-only")
        }
        cls.uses = {
            source.stem: {
                cls.definers[symbol]
                for symbol in symbols_in(source, "--undefined-only") & cls.definers.keys()
            }
            for source in sources
        }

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
