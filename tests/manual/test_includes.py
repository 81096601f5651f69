"""Includes follow the layers of docs/architecture.md, and form no cycle."""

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
        self.assert_no_cycle((one.with_suffix(""), other.with_suffix("")) for one, other in pairs)

    def test_no_folders_within_a_layer_form_a_cycle(self):
        # A layer's own files may lie both above and below its folders.
        pairs = [(one.parent, other.parent) for one, other in includes_under("lib", "kernels")]
        self.assert_no_cycle(pair for pair in pairs if not set(pair) & set(map(Path, LAYERS)))


if __name__ == "__main__":
    unittest.main()
