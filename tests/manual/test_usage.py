"""The man page and the completions, as man and each shell read them."""

import json
import os
import pty
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["PHYLONN_BUILD"])
USAGE = BUILD / "cli" / "usage"
# What is typed, and what the tab key makes of it.
COMPLETIONS = {
    "phylonn train-s": "train-sequences",
    "phylonn estimate tree.nwk --optim": "--optimizer",
    "phylonn evolve --opti": "--opti",
    "phylonn reproduce robu": "robustness",
    "phylonn estimate tr": "tree.nwk",
    "phylonn estimate --network tr": "tree.nwk",
    "phylonn estimate -o tr": "tree.nwk",
    "phylonn estimate --level tr": "tr",
    "phylonn report --figures dra": "drawings",
}
# Each shell prints the line, once the tab key has done its work, in place of running it.
SHOW = "phylonn() { printf '<%s>\\n' \"${@: -1}\"; }"
SHELLS = {
    "bash": (["--norc"], f"source {USAGE}/phylonn"),
    "zsh": (["-f"], f"fpath=({USAGE} $fpath); autoload compinit; compinit -uD"),
}


def output_of(*command):
    return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)


def typed_into(shell):
    options, start = SHELLS[shell]
    ours, theirs = pty.openpty()
    settings = {"PATH": os.environ["PATH"], "HOME": os.getcwd(), "TERM": "vt100"}
    process = subprocess.Popen(
        ["setsid", "-cw", shell, *options], stdin=theirs, stdout=theirs, stderr=theirs, env=settings
    )
    os.close(theirs)
    with process, open(ours, "r+b", buffering=0) as terminal:
        for line in [f"{start}; {SHOW}; phylonn ready", *(f"{typed}\t" for typed in COMPLETIONS)]:
            terminal.write(f"{line}\n".encode())
            shown = b""
            while not (found := re.search(rb"<([\w./=-]+)>", shown)):
                shown += terminal.read(4096)
            yield found[1].decode().rstrip("/=")


class Usage(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        Path("tree.nwk").touch()
        Path("drawings").mkdir()

    def test_the_man_page_has_all_of_the_help_and_gives_no_warning(self):
        groff = ["groff", "-man", "-ww", "-Tascii", "-rLL=400n", "-P-cbou", USAGE / "phylonn.1"]
        self.assertEqual(output_of(*groff, "-z"), "")
        shared, *parts = re.split(r"^   ([a-z-]+)\n", output_of(*groff), flags=re.MULTILINE)
        sections = dict(zip(parts[::2], parts[1::2], strict=True))
        overview = output_of(os.environ["PHYLONN"], "--help")
        self.assertEqual(list(sections), re.findall(r"^  ([a-z-]+)  ", overview, re.MULTILINE))
        for name, section in sections.items():
            page = " ".join((shared + section).split())
            for line in output_of(os.environ["PHYLONN"], name, "--help").splitlines():
                self.assertIn(" ".join(re.sub("`|^Usage:", "", line).split()), page)

    def test_bash_and_zsh_complete(self):
        for shell in SHELLS:
            with self.subTest(shell):
                self.assertEqual(list(typed_into(shell)), ["ready", *COMPLETIONS.values()])

    def test_fish_completes(self):
        for line, want in COMPLETIONS.items():
            script = f"source {USAGE}/phylonn.fish; complete -C '{line}'"
            offered = re.findall(r"(?m)^[^\t/\n]+", output_of("fish", "--no-config", "-c", script))
            self.assertEqual(offered, [] if want == line.split()[-1] else [want], line)

    def test_they_are_installed_where_man_and_the_shells_look(self):
        installed = json.loads(output_of("meson", "introspect", "--installed", BUILD))
        for place in (
            "man/man1/phylonn.1",
            "bash-completion/completions/phylonn",
            "zsh/site-functions/_phylonn",
            "fish/vendor_completions.d/phylonn.fish",
        ):
            self.assertRegex(installed[str(USAGE / Path(place).name)], f"/share/{place}$")


if __name__ == "__main__":
    unittest.main()
