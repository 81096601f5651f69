"""Write the man page and completions from --help: generate.py PHYLONN MAN BASH ZSH FISH"""

import sys
from pathlib import Path

from command_help import read_program
from completion import bash_completion, fish_completion, zsh_completion
from man_page import man_page

if __name__ == "__main__":
    program = read_program(sys.argv[1])
    writers = [man_page, bash_completion, zsh_completion, fish_completion]
    for write, path in zip(writers, sys.argv[2:], strict=True):
        Path(path).write_text(write(program), encoding="utf-8")
