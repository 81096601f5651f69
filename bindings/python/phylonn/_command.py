"""The `phylonn` command, which is a program inside the package."""

import os
import sys

from ._library import FOLDER


def main() -> None:
    """Become that program."""
    os.execv(FOLDER / "phylonn", ["phylonn", *sys.argv[1:]])
