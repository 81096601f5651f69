"""The manual's commands run, and what it names exists. docs/writing.md has the rules."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from itertools import pairwise
from pathlib import Path

from command_help import read_program
from pages import PAGES, ROOT, assert_shows, blocks_of, examples_of, prose_of, spans_of

PHYLONN = Path(os.environ["PHYLONN"])
OPTIONS = {
    command.name: {"--help", *(f"--{option.name}" for option in command.options)}
    for command in read_program(PHYLONN).commands
}
LANGUAGES = {"sh", "r", "python", "c"}
# These pages are about what a test cannot do, so they alone may have commands that are not run.
MAY_SKIP = {
    "README", "install", "quick-start-c", "writing", "extending", "formats", "gpu", "clusters",
    "training-reference", "phyloformer",
}  # fmt: skip
# The pictures in docs/ that the examples draw, each with its page and the file that it writes.
PICTURES = {
    "lineages.svg": ("report.md", "figures/1-lineages.svg"),
    "rates.svg": ("report.md", "rates.svg"),
    "shifts.svg": ("report.md", "shifted/1-shifts.svg"),
    "jumped.svg": ("shifts.md", "jumped.svg"),
    "habitat.svg": ("traits.md", "habitat.svg"),
}
OPTION = re.compile(r"(?<![\w-])--[a-z][\w-]*")


def text_of(*patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()]
    return "".join(path.read_text() for path in paths)


def labels_of(picture):
    return re.findall(r">([^<>]*[a-z][^<>]*)</text>", picture.read_text(encoding="utf-8"))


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
        for code, shown in examples_of(page, "sh"):
            assert_shows(self, shown, self.run_block(code, folder))

    def test_each_page_runs_in_a_folder_of_its_own_and_prints_what_it_shows(self):
        with tempfile.TemporaryDirectory() as scratch:
            for number, page in enumerate(PAGES):
                with self.subTest(page.name):
                    self.run_page(page, Path(scratch, str(number)))
            for picture, (name, drawn) in PICTURES.items():
                folder = Path(scratch, str(PAGES.index(ROOT / "docs" / name)))
                self.assertGreater(len(labels_of(folder / drawn)), 3)
                self.assertEqual(labels_of(ROOT / "docs" / picture), labels_of(folder / drawn))

    def test_every_block_is_of_a_kind_that_is_tested_or_excused(self):
        for page in PAGES:
            kinds = ["", *(kind for kind, _ in blocks_of(page))]
            known = LANGUAGES | {"", "text"} | ({"bash"} if page.stem in MAY_SKIP else set())
            with self.subTest(page.name):
                self.assertEqual(set(kinds) - known, set())
                before_output = {before for before, kind in pairwise(kinds) if kind == "text"}
                self.assertEqual(before_output - LANGUAGES, set())


class Names(unittest.TestCase):
    def assert_none(self, find_wrong):
        self.assertEqual([(page.name, wrong) for page in PAGES for wrong in find_wrong(page)], [])

    def test_every_call_of_the_command_has_options_of_its_own(self):
        def find_wrong(page):
            codes = [code for kind, code in blocks_of(page) if kind in ("sh", "bash")]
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

    def test_the_contents_list_every_page_in_the_order_of_the_site(self):
        contents = ROOT / "docs" / "README.md"
        listed = re.findall(r"^- \[.*?\]\(([\w-]+\.md)\)", prose_of(contents), re.MULTILINE)
        self.assertEqual(["README.md", *listed], re.findall(r"[\w-]+\.md", text_of("mkdocs.yml")))
        self.assertEqual(sorted([*listed, "README.md"]), sorted(page.name for page in PAGES[1:]))

    def test_the_files_and_functions_in_the_text_exist(self):
        sources = ("include/*/*", "lib/**/*.h", "kernels/**/*.h", "bindings/r/man/*-package.Rd")
        words = set(re.findall(r"\w+", text_of(*sources)))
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
