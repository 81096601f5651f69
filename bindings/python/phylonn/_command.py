"""The `phylonn` command, which is a program inside the package."""

import os
import sys

from ._library import FOLDER


def main() -> None:
    """Replace this process by the command."""
    os.execv(FOLDER / "phylonn", ["phylonn", *sys.argv[1:]])
