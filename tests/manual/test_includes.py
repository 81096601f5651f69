"""Includes follow the layers of docs/architecture.md, and only lib/os/ knows the platform."""

import graphlib
import re
import unittest
from collections import defaultdict
from pathlib import Path

from pages import ROOT, prose_of

# From the top down.
LAYERS = re.findall(
    r"^\| `(lib/\w+|kernels)/` \|", prose_of(ROOT / "docs" / "architecture.md"), re.MULTILINE
)

# The headers of standard C that say nothing of the platform, and those of our dependencies.
PORTABLE_HEADERS = re.compile(
    r"(assert|complex|errno|float|inttypes|limits|math|stdalign|stdarg|stdatomic|stdbool|stddef"
    r"|stdint|stdio|stdlib|string|jansson|nlopt|zlib|(phylonn|Random123|sanitizer)/\w+)\.h"
)

# Calls that those headers declare, or let in, and that reach the system or exist only on some.
PLATFORM_CALLS = re.compile(
    r"(?<![\w.>])(f?open|fdopen|freopen|f?close|pread|p?write|fread|fwrite|lseek|dup2?|pipe"
    r"|[fl]?stat|access|fcntl|fsync|ftruncate|fchmod|unlink|remove|rename|linkat|realpath|getcwd"
    r"|mkdir|opendir|scandir|mko?stemp|tmpfile|open_memstream|gz\w+|(get|set)env|getpid|fork|system"
    r"|sysconf|getrlimit|time|clock|clock_gettime|u?sleep|(pthread|sched)_\w+|dl(open|sym|error)"
    r"|(set|new|use|free)locale|iconv\w*|v?asprintf|strsep|strn?dup|strn?casecmp|\w+_r)\("
)


def code_in_lib():
    """Give each C file of lib/, with its text less its comments and strings."""
    for source in sorted((ROOT / "lib").rglob("*.[ch]")):
        inert = r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""
        yield source.relative_to(ROOT), re.sub(inert, " ", source.read_text(), flags=re.DOTALL)


def includes_under(*folders):
    """Give (source, header) for each of the project's headers that is included in quotes."""
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    for source in sources:
        if source.suffix not in {".c", ".h", ".cpp", ".cu", ".cuh"}:
            continue
        for name in re.findall(r'^#include "(.*?)"', source.read_text(), re.MULTILINE):
            places = [source.parent, ROOT / "lib", ROOT / "kernels", source.parent.parent]
            header = next(place / name for place in places if (place / name).exists())
            yield source.relative_to(ROOT), header.resolve().relative_to(ROOT)


def layer_of(path):
    return next(layer for layer in LAYERS if path.is_relative_to(layer))


def sibling_folders(source, header):
    """Give the two folders at which the paths part, or nothing if either file lies above that."""
    levels = zip(source.parent.parts, header.parent.parts, strict=False)
    for depth, (user, used) in enumerate(levels, 1):
        if user != used:
            return [(Path(*source.parts[:depth]), Path(*header.parts[:depth]))]
    return []


class Includes(unittest.TestCase):
    def assert_no_cycle(self, pairs):
        uses = defaultdict(set)
        for user, used in pairs:
            uses[str(user)] |= {str(used)} - {str(user)}
        self.assertTrue(uses)
        graphlib.TopologicalSorter(uses).prepare()

    def test_a_layer_includes_only_those_below_it(self):
        for source, header in includes_under("lib", "kernels"):
            user, used = layer_of(source), layer_of(header)
            self.assertLessEqual(LAYERS.index(user), LAYERS.index(used), (source, header))
            self.assertNotEqual((user, used), ("lib/nn", "lib/tree"), (source, header))

    def test_clients_include_nothing_of_the_library_but_its_public_headers(self):
        for source, header in includes_under("cli", "bindings/r/src", "examples"):
            self.assertEqual(source.parts[0], header.parts[0], (source, header))

    def test_no_modules_form_a_cycle(self):
        pairs = includes_under("lib", "kernels", "cli", "include")
        self.assert_no_cycle((user.with_suffix(""), used.with_suffix("")) for user, used in pairs)

    def test_no_folders_within_a_layer_form_a_cycle(self):
        # A layer's own files may lie both above and below its folders.
        pairs = [(user.parent, used.parent) for user, used in includes_under("lib", "kernels")]
        self.assert_no_cycle(pair for pair in pairs if not set(pair) & set(map(Path, LAYERS)))

    def test_no_sibling_folders_form_a_cycle_through_the_folders_within_them(self):
        pairs = includes_under("lib", "kernels", "cli")
        self.assert_no_cycle(siblings for pair in pairs for siblings in sibling_folders(*pair))


class Platform(unittest.TestCase):
    def assert_only_in_os(self, find):
        found = {source: find(code) for source, code in code_in_lib()}
        self.assertTrue(found[Path("lib/os/file.c")])
        for source, names in found.items():
            if source.parts[1] != "os" or source.suffix == ".h":
                with self.subTest(source=str(source)):
                    self.assertEqual(names, [])

    def test_only_os_includes_a_header_of_the_platform(self):
        self.assert_only_in_os(
            lambda code: [
                name
                for name in re.findall(r"#\s*include <(.*?)>", code)
                if not PORTABLE_HEADERS.fullmatch(name)
            ]
        )

    def test_only_os_calls_the_platform(self):
        self.assert_only_in_os(lambda code: [call[1] for call in PLATFORM_CALLS.finditer(code)])


if __name__ == "__main__":
    unittest.main()
