"""What is generated from options/ is current, and one edit there reaches every interface."""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from pages import ROOT

NEW_OPTION = """
[{group}.wobble_limit]
type = "real"
default = 0.25
range = [0, 3]
help = "The most wobble that is allowed."
"""
MODEL_LIST = "lib/diversification/models/meson.build"
HELP = "The most wobble that is allowed. The value can be from 0 to 3. The default is 0.25."
# For each group: its file, its function in R, its class in Python, and its heading.
GROUPS = {
    "estimate": ("estimate.toml", "estimate", "EstimateOptions", "Models and methods"),
    "compare": ("study.toml", "compare", "CompareOptions", "Comparing models"),
    "date": ("trees.toml", "date_trees", "DateOptions", "Rooting and dating"),
    "simulate": ("simulate.toml", "simulate", "SimulateOptions", "Simulating trees"),
}


def generate(root, *arguments):
    command = [sys.executable, "-B", root / "scripts" / "generate_options", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Current(unittest.TestCase):
    def test_the_generated_files_are_those_of_the_description(self):
        done = generate(ROOT, "--check")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


class Edited(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        for name in ("options", "scripts", "include", "bindings/r/man-templates"):
            shutil.copytree(ROOT / name, self.root / name)
        (self.root / MODEL_LIST).parent.mkdir(parents=True)
        shutil.copy(ROOT / MODEL_LIST, self.root / MODEL_LIST)
        written = ["lib/core", "cli", "docs", "bindings/python/phylonn"]
        for name in [*written, "bindings/r/R", "bindings/r/man", "bindings/r/src"]:
            (self.root / name).mkdir(parents=True)

    def append(self, name, text):
        with open(self.root / "options" / name, "a", encoding="utf-8") as file:
            file.write(text)

    def replace(self, name, old, new):
        path = self.root / "options" / name
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    def words_of(self, name):
        """Give a file's text on one line, without the breaks in its comments and strings."""
        text = (self.root / name).read_text(encoding="utf-8")
        return " ".join(re.sub(r'"\n +"|(?<=\n) +\*(?= )', "", text).split())

    def part_of(self, name, start, end):
        return self.words_of(name).split(start)[1].split(end)[0]

    def assert_in_c(self, group):
        struct = f"phylonn_{group}_options"
        last_field = f"/** {HELP} */ double wobble_limit; }} {struct};"
        self.assertIn(last_field, self.words_of("include/phylonn/options.h"))
        code = self.part_of("lib/core/option_structs.c", f"static const {struct}", "DEFINE_")
        self.assertIn(".wobble_limit = 0.25", code)
        self.assertIn(f"{{FIELD({group}, wobble_limit), .low = 0, .high = 3}}", code)

    def assert_in_command(self, group):
        tables = self.part_of("cli/option_tables.c", f'{{"{group}", {{', "}}")
        self.assertIn(f"{group}_group", tables)
        table = self.part_of("cli/option_tables.c", f" {group}_group[]", "{0}")
        place = f"{{AT({group}.wobble_limit)}}"
        self.assertIn(f'"wobble-limit", "X", VALUE_REAL, {place}, wobble_limit_help', table)
        self.assertIn(f'wobble_limit_help[] = "{HELP}"', self.words_of("cli/option_tables.c"))

    def headings_of(self, command):
        sections = self.part_of("cli/option_tables.c", f" {command}_sections[]", "{0}")
        return re.findall(r'"([^"]+)", NAMES', sections)

    def assert_under_heading(self, command, heading):
        sections = self.part_of("cli/option_tables.c", f" {command}_sections[]", "{0}")
        self.assertRegex(sections, rf'"{heading}", NAMES\([^)]*"wobble-limit"')
        table = self.part_of("docs/options.md", f" ## {heading} ", "## ")
        self.assertIn(f"| `--wobble-limit` | {HELP}", table)
        index = self.part_of("docs/options.md", f"### phylonn {command} ", "## ")
        self.assertIn(f"[`--wobble-limit`](#{heading.lower().replace(' ', '-')})", index)

    def assert_in_r(self, group, function):
        fields = self.part_of("bindings/r/src/option_tables.c", f"void {group}_options(", "_init")
        self.assertIn('{"wobble_limit",', fields)
        page = f"bindings/r/man/{function}.Rd"
        section = self.part_of(page, rf"arguments of \code{{{function}}}", r"\section")
        self.assertIn(rf"\item{{\code{{wobble_limit}}}}{{{HELP}}}", section)

    def assert_in_python(self, name):
        keywords = self.part_of("bindings/python/phylonn/_options.py", f"class {name}(", " class ")
        self.assertIn(f"wobble_limit: {HELP}", keywords)
        self.assertIn("wobble_limit: float | None", keywords)

    def test_a_new_option_reaches_c_the_command_r_python_and_the_reference(self):
        for group, (file, *_) in GROUPS.items():
            self.append(file, NEW_OPTION.format(group=group))
        done = generate(self.root)
        self.assertEqual(done.returncode, 0, done.stderr)
        for group, (_, function, keywords, heading) in GROUPS.items():
            with self.subTest(group):
                self.assert_in_c(group)
                self.assert_in_command(group)
                self.assert_in_r(group, function)
                self.assert_in_python(keywords)
                self.assert_under_heading(group, heading)

    def test_a_new_group_gets_a_heading_of_its_own_after_the_common_options(self):
        self.append("trees.toml", NEW_OPTION.format(group="shaking") + 'only = ["command"]\n')
        self.replace("interfaces/command.toml", 'takes = ["date", ', 'takes = ["date", "shaking", ')
        done = generate(self.root)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assert_under_heading("date", "Options for shaking")
        self.assertEqual(self.headings_of("date")[:2], ["Common options", "Options for shaking"])

    def test_a_mistake_in_the_layout_of_the_help_is_named(self):
        for name, right, wrong, message in [
            ("interfaces/command.toml", "--keep-outgroup", "--keep", "date has no option --keep"),
            ("interfaces/headings.toml", '["date"]', '["dating"]', "lists the unknown dating"),
            ("interfaces/headings.toml", "Rooting and", "Rooting &", "has punctuation"),
            ("running.toml", "help_in.report", "help_in.reports", "unknown command, reports"),
        ]:
            with self.subTest(wrong):
                self.replace(name, right, wrong)
                done = generate(self.root)
                self.replace(name, wrong, right)
                self.assertEqual(done.returncode, 1)
                self.assertIn(message, done.stderr)

    def test_help_lists_the_models_that_the_library_is_built_with(self):
        path = self.root / MODEL_LIST
        path.write_text(path.read_text().replace("models = [", "models = ['wobbly', "))
        self.assertEqual(generate(self.root).returncode, 0)
        for name in [
            "cli/option_tables.c",
            "bindings/r/man/estimate.Rd",
            "bindings/python/phylonn/_options.py",
            "docs/options.md",
        ]:
            self.assertIn("wobbly", self.words_of(name), name)
        self.assertIn("wobbly", self.part_of("cli/option_tables.c", "built_in_models[]", ";"))

    def test_a_check_fails_on_a_file_that_is_out_of_date_and_leaves_it(self):
        self.append("trees.toml", NEW_OPTION.format(group="date"))
        done = generate(self.root, "--check")
        self.assertEqual(done.returncode, 1)
        self.assertIn("include/phylonn/options.h is out of date", done.stdout)
        self.assertNotIn("wobble", self.words_of("include/phylonn/options.h"))

    def test_a_mistake_in_the_description_is_named(self):
        path = self.root / "options" / "trees.toml"
        sound = path.read_text(encoding="utf-8") + NEW_OPTION.format(group="date")
        for right, wrong, message in [
            ("default = 0.25", "default = 4", "default of date.wobble_limit is outside its range"),
            ("default = 0.25", "defualt = 0.25", "date.wobble_limit has the unknown key defualt"),
            ("[date.wobble_limit]", "[dates.wobble_limit]", "nothing takes dates.wobble_limit"),
            ("[date.offset]", "[date.shift]", "struct date has lost its released field offset"),
        ]:
            with self.subTest(wrong):
                path.write_text(sound.replace(right, wrong), encoding="utf-8")
                done = generate(self.root)
                self.assertEqual(done.returncode, 1)
                self.assertIn(message, done.stderr)


if __name__ == "__main__":
    unittest.main()
