"""The manual's commands run, and what it names exists. docs/architecture.md has the rules."""

import math
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command_help import read_program
from pages import PAGES, ROOT, blocks_of, prose_of, spans_of

PHYLONN = Path(os.environ["PHYLONN"])
OPTIONS = {
    command.name: {"--help", *(f"--{option.name}" for option in command.options)}
    for command in read_program(PHYLONN).commands
}
NOT_RUN = {f"sh {reason}" for reason in ("install", "develop", "weights", "gpu", "cluster")}
OTHER_KINDS = {"", "c", "python", "r"}
NUMBER = re.compile(r"\d+\.\d+")
OPTION = re.compile(r"(?<![\w-])--[a-z][\w-]*")


def text_of(*patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()]
    return "".join(path.read_text() for path in paths)


def is_alike(shown, printed):
    """Numbers may differ a little, as they do between processors."""
    pairs = zip(NUMBER.findall(shown), NUMBER.findall(printed), strict=False)
    return NUMBER.sub("0", shown).split() == NUMBER.sub("0", printed).split() and all(
        math.isclose(float(a), float(b), rel_tol=0.05, abs_tol=0.005) for a, b in pairs
    )


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Blocks(unittest.TestCase):
    def run_block(self, code, folder):
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", code],
            cwd=folder,
            env=os.environ | {"PATH": f"{PHYLONN.parent}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(done.returncode, 0, f"\n{code}{done.stderr}")
        return done.stdout

    def run_page(self, page, folder):
        shutil.copytree(ROOT / "examples", folder / "examples")
        printed = ""
        for kind, code in blocks_of(page):
            if kind == "sh":
                printed = self.run_block(code, folder)
            elif kind == "output":
                lines = iter(printed.splitlines())  # so that they must come in order
                for shown in code.splitlines():
                    found = shown.strip() == "..." or any(is_alike(shown, line) for line in lines)
                    self.assertTrue(found, f"\n{shown}\nis not in\n{printed}")
            else:
                self.assertIn(kind, NOT_RUN | OTHER_KINDS)

    def test_each_page_runs_in_a_folder_of_its_own_and_prints_what_it_shows(self):
        with tempfile.TemporaryDirectory() as scratch:
            for page in PAGES:
                with self.subTest(page.name):
                    self.run_page(page, Path(scratch, page.stem))
            figure = Path(scratch, "tutorial/figures/1-lineages.svg")
            self.assertIn(">predicted 95%<", figure.read_text(encoding="utf-8"))


class Names(unittest.TestCase):
    def assert_none(self, find_wrong):
        self.assertEqual([(page.name, wrong) for page in PAGES for wrong in find_wrong(page)], [])

    def test_every_call_of_the_command_has_options_of_its_own(self):
        def find_wrong(page):
            codes = [code for kind, code in blocks_of(page) if kind.startswith("sh")]
            text = "\n".join(codes + spans_of(page)).replace("\\\n", " ")
            for name, rest in re.findall(r"(?<![\w-])phylonn ([a-z][a-z-]*)([^\n#|;&]*)", text):
                if name not in OPTIONS or not OPTIONS[name].issuperset(OPTION.findall(rest)):
                    yield name + rest

        self.assert_none(find_wrong)

    def test_an_option_in_the_text_is_that_of_a_command_or_a_script(self):
        known = set(OPTION.findall(text_of("bench/*.py", "scripts/*", "scripts/*/*.py"))).union(
            *OPTIONS.values()
        )

        def find_wrong(page):
            spans = " ".join(span for span in spans_of(page) if span.startswith("--"))
            return set(OPTION.findall(spans)) - known

        self.assert_none(find_wrong)

    def test_links_and_their_anchors_lead_somewhere(self):
        def find_wrong(page):
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors_of(target)):
                    yield f"{path}#{anchor}"

        self.assert_none(find_wrong)

    def test_the_readme_links_every_page(self):
        linked = set(re.findall(r"\(docs/([\w-]+\.md)", prose_of(PAGES[0])))
        self.assertEqual(linked, {page.name for page in PAGES[1:]})

    def test_the_files_and_functions_in_the_text_exist(self):
        words = set(re.findall(r"\w+", text_of("include/*/*", "lib/**/*.h", "kernels/**/*.h")))
        folders = "bench|bindings|cli|examples|include|kernels|lib|options|scripts|tests"

        def find_wrong(page):
            for span in spans_of(page) if page.name != "c-reference.md" else []:
                path = re.match(rf"(?:{folders})/[\w./-]*", span)
                function = re.fullmatch(r"(\w+)\(\)|(phylonn_\w+[a-z])", span)
                if path and not (ROOT / path[0]).exists():
                    yield span
                if function and (function[1] or function[2]) not in words:
                    yield span

        self.assert_none(find_wrong)

    def test_a_command_has_its_own_name_in_each_language_or_a_row_in_the_table(self):
        table = prose_of(ROOT / "docs" / "packages.md")
        in_r = re.findall(r"^export\((.*)\)", text_of("bindings/r/NAMESPACE"), re.MULTILINE)
        languages = [
            re.findall(r"phylonn_(\w+)\(", text_of("include/*/*")),
            ", ".join(in_r).split(", "),
            re.findall(r'"(\w+)",', text_of("bindings/python/phylonn/__init__.py")),
        ]
        others = [
            n for n in OPTIONS if any(n.replace("-", "_") not in names for names in languages)
        ]
        self.assertEqual([name for name in others if f"\n| `{name}` |" not in table], [])


if __name__ == "__main__":
    unittest.main()
