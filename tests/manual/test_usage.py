"""The help, and the man page and the completions as man and each shell read them."""

import json
import os
import pty
import re
import subprocess
import tempfile
import tomllib
import unittest
from pathlib import Path

from command_help import read_program
from pages import ROOT

PHYLONN = os.environ["PHYLONN"]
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


class Help(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.program = read_program(PHYLONN)  # It refuses any part that has no heading.
        cls.commands = {command.name: command for command in cls.program.commands}
        path = ROOT / "options" / "interfaces" / "command.toml"
        cls.described = tomllib.loads(path.read_text(encoding="utf-8"))

    def test_every_command_is_under_one_heading_and_the_common_ones_come_first(self):
        self.assertCountEqual([each.name for each in self.program.commands], self.described)
        first, second, *_ = (
            [each.name for each in group] for group in self.program.groups.values()
        )
        self.assertEqual(first[:3], ["estimate", "compare", "report"])
        self.assertIn("check", first)
        self.assertEqual(second[:2], ["infer", "date"])
        self.assertIn("start with `estimate`", self.program.advice)

    def test_every_option_that_a_command_accepts_is_under_one_heading_unless_it_is_hidden(self):
        tables = (ROOT / "cli" / "option_tables.c").read_text(encoding="utf-8")
        groups = dict(re.findall(r"option_entry (\w+)\[\] = (.*?)\{0\}", tables, re.DOTALL))
        for name, command in self.commands.items():
            listed = re.search(rf'\{{"{name}", \{{(.*?)\}}', tables, re.DOTALL)[1]
            entries = "".join(groups[group] for group in re.findall(r"\w+", listed))
            accepted = re.findall(r'^    \{"([\w-]+)"', entries, re.MULTILINE)
            hidden = self.described[name].get("hidden", "").replace("--", "").split()
            self.assertCountEqual([each.name for each in command.options] + hidden, accepted, name)

    def test_the_common_options_come_first_and_the_rare_ones_last(self):
        for name, command in self.commands.items():
            self.assertEqual(next(iter(command.sections)), "Common options", name)
        common, *_, last = self.commands["estimate"].sections.values()
        names = [option.name for option in common]
        self.assertEqual(names[0], "species")
        self.assertLessEqual({"model", "drop", "pool", "unit", "output"}, set(names))
        self.assertEqual([option.name for option in last], ["shard", "resume"])

    def test_a_hidden_option_is_still_accepted(self):
        self.assertNotIn("--seed", output_of(PHYLONN, "check", "--help"))
        check = [PHYLONN, "check", ROOT / "examples" / "simulated.nwk"]
        self.assertEqual(output_of(*check, "--seed", "3", "--device", "cpu"), output_of(*check))

    def test_each_help_opens_with_a_few_sentences_and_ends_with_examples_of_its_options(self):
        for name, command in self.commands.items():
            with self.subTest(name):
                self.assertIn(len(re.findall(r"(?<! al)\.(?: |$)", command.description)), (2, 3, 4))
                self.assertIn(len(command.examples), (2, 4))
                options = {option.name for option in command.options}
                for purpose, line in zip(
                    command.examples[::2], command.examples[1::2], strict=True
                ):
                    self.assertRegex(purpose, r"^# [A-Z].*\.$")
                    self.assertEqual(line.split()[:2], ["phylonn", name])
                    self.assertLessEqual(set(re.findall(r" --([\w-]+)", line)), options)

    def test_all_help_fits_in_100_columns(self):
        for words in [[], *([name] for name in self.commands)]:
            lines = output_of(PHYLONN, *words, "--help").splitlines()
            self.assertEqual([line for line in lines if len(line) > 100], [])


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
        overview = output_of(PHYLONN, "--help")
        self.assertEqual(list(sections), re.findall(r"^  ([a-z-]+)  ", overview, re.MULTILINE))
        for name, section in sections.items():
            page = " ".join((shared + section).split())
            for line in output_of(PHYLONN, name, "--help").splitlines():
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
