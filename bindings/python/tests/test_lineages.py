"""Shifts, traits, and the likelihood of the model "states"."""

import pickle
import tempfile
import unittest
from pathlib import Path

import numpy as np
import pandas
import phylonn

SHIFTED = Path(__file__).resolve().parents[3] / "examples" / "shifted.nwk"
SMALL = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);"
OTHER = "(((A:1,B:1):1,C:2):1,((D:1,E:1):1,F:2):1);"
CROOKED = "((A:1,B:3):1,C:9);"
STATES = {"A": "sea", "B": "sea", "C": "land", "D": None, "E": "land", "F": "land", "G": "sea"}
RATES = {"lambda0": 0.2, "lambda1": 0.4, "mu0": 0.1, "mu1": 0.05, "q01": 0.03, "q10": 0.08}


def likelihood(traits, **options):
    return phylonn.loglik(SMALL, "states", RATES, traits=traits, **options)["loglik"][0]


def renamed(land, sea, unknown=None):
    return {tip: {"land": land, "sea": sea, None: unknown}[state] for tip, state in STATES.items()}


def quick_shifts(trees=SMALL, **options):
    return phylonn.shifts(trees, samples=50, **options)


class Lineages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.found = phylonn.shifts(SHIFTED, unit="Myr")
        cls.habitats = phylonn.traits(SMALL, STATES, "habitat", samples=50)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def assert_same(self, first, second):
        pandas.testing.assert_frame_equal(first.to_pandas(), second.to_pandas(), check_exact=True)

    def test_the_fast_clade_is_found_and_its_branch_names_it(self):
        self.assertGreater(self.found["differ"][0], 0.95)
        [clade] = phylonn.read_trees(SHIFTED, clade=self.found["branch"][0])
        self.assertGreater(np.mean([tip.startswith("Fast") for tip in clade.labels if tip]), 0.9)

    def test_one_call_holds_every_table_that_rows_can_choose(self):
        first = pickle.loads(pickle.dumps(quick_shifts(replicates=39)))
        for rows in ("shifts", "tips", "branches", "models"):
            self.assert_same(getattr(first, rows), quick_shifts(rows=rows, replicates=39))
        nodes = phylonn.traits(SMALL, STATES, "habitat", rows="nodes", samples=50)
        self.assert_same(self.habitats.nodes, nodes)
        self.assert_same(nodes.states, self.habitats)
        self.assertEqual(set(nodes["trait"]), {"habitat"})
        self.assertRaisesRegex(phylonn.ArgumentError, "rows", quick_shifts, rows="nodes")

    def test_the_other_tables_follow_the_trees_that_are_selected(self):
        with self.assertWarnsRegex(phylonn.RefusedWarning, "odd"):
            several = quick_shifts({"cats": SMALL, "odd": CROOKED, "dogs": OTHER})
        self.assertEqual(several.where(name="dogs").tips["name"].tolist(), ["dogs"] * 18)
        self.assertEqual(several.tips.where(tip="G").branches["name"].tolist(), ["cats"] * 12)
        self.assertEqual(repr(several.branches).count("species, crown age"), 2)

    def test_a_trait_may_come_in_any_of_the_forms_that_users_have(self):
        series = pandas.Series(STATES, name="habitat")
        table = {"tip": list(STATES), "habitat": list(STATES.values())}
        frame = pandas.DataFrame(table)
        series.to_csv(self.folder / "traits.csv")
        forms = [
            series,
            series.astype("category"),
            series.dropna(),
            series.to_frame(),
            table,
            frame,
            frame[["habitat", "tip"]],
            frame.set_index("tip"),
            frame.rename(columns={"tip": "species"}).set_index("species", drop=False),
            frame.set_axis(list("abcdefg")),
            self.folder / "traits.csv",
            renamed(False, True),
            renamed(0, 1, np.nan),
            renamed("None", "Some"),
            pandas.Series(renamed(0, 1)),
            pandas.Series(renamed(0, 1), dtype="Int64"),
            pandas.Series(renamed(False, True), dtype="boolean").to_frame(),
        ]
        want = likelihood(STATES)
        for form in forms:
            with self.subTest(form=form):
                self.assertEqual(likelihood(form), want)
        self.assertEqual(likelihood(frame.assign(size=[0, 1] * 3 + [0]), trait="habitat"), want)
        self.assertNotAlmostEqual(likelihood(renamed(1, 0)), want)

    def test_any_characters_may_be_in_the_name_of_a_state(self):
        want = likelihood(STATES, state_species={"land": 6, "sea": 14})
        self.assertNotAlmostEqual(want, likelihood(STATES))
        for land, sea in [("dry land", "open sea, 'deep'; x=1"), (False, True), (0, 1)]:
            traits = pandas.Series(renamed(land, sea))
            self.assertEqual(likelihood(traits, state_species={sea: 14, land: 6}), want)
            self.assertAlmostEqual(
                likelihood(traits, state_sampling={sea: 0.25, land: 7 / 12}), want
            )
        self.assertEqual(likelihood(STATES, root=(0.9, 0.1)), likelihood(STATES, root="0.9,0.1"))

    def test_the_species_of_subclades_may_be_a_table_its_file_or_a_dict(self):
        def sampled(counts):
            rates = {"lambda0": 0.3, "mu0": 0.1}
            return phylonn.loglik(SMALL, "states", rates, species=20, clade_species=counts)[
                "loglik"
            ]

        table = pandas.DataFrame({"clade": ["A,D", "F,G"], "species": [12, 3]})
        table.to_csv(self.folder / "clades.csv", index=False)
        for form in (self.folder / "clades.csv", {"A,D": 12, ("F", "G"): 3}):
            self.assertEqual(sampled(form), sampled(table))
        self.assertNotEqual(sampled(table), sampled({}))

    def test_a_trait_or_an_option_that_cannot_be_used_is_an_error(self):
        for kind, words, traits, options in [
            (TypeError, "type list", list(STATES.values()), {}),
            (phylonn.ArgumentError, "names of the tips", pandas.Series(["sea", "land"]), {}),
            (phylonn.ArgumentError, "one state for each tip", {"A": "sea", "B": [1, 2]}, {}),
            (phylonn.FileError, "absent", self.folder / "absent.csv", {}),
            (phylonn.PhylonnError, "size", pandas.DataFrame({"a": STATES}), {"trait": "size"}),
            (TypeError, "for each state", STATES, {"state_species": [6, 14]}),
        ]:
            self.assertRaisesRegex(kind, words, phylonn.traits, SMALL, traits, **options)
        self.assertWarnsRegex(phylonn.RefusedWarning, "no tip has a state", phylonn.traits, SMALL)
        self.assertRaisesRegex(TypeError, "traits", phylonn.shifts, SMALL, traits=STATES)

    def test_the_annotated_tree_is_written_in_either_format_and_never_over_an_input(self):
        for name, options, is_nexus in [
            ("a.nwk", {}, False),
            ("a.nex", {}, True),
            ("a.txt", {"tree_format": "nexus"}, True),
        ]:
            path = self.folder / name
            quick_shifts(tree_out=path, **options)
            text = path.read_text()
            self.assertEqual(text.startswith("#NEXUS"), is_nexus)
            self.assertIn("[&lambda=", text)
            self.assertEqual(phylonn.read_trees(path)[0].labels, phylonn.Tree(SMALL).labels)
        self.assertRaisesRegex(phylonn.ArgumentError, "an input", quick_shifts, path, tree_out=path)
        self.assertRaises(phylonn.ArgumentError, quick_shifts, tree_out=path, model="yule")
        self.assertWarns(phylonn.RefusedWarning, quick_shifts, CROOKED, tree_out=path)
        self.assertEqual(path.read_text(), text)

    def test_each_table_is_shown_with_its_figure(self):
        found, habitats = self.found, self.habitats
        for table in (found, found.tips, found.branches, found.models, habitats, habitats.nodes):
            self.assertEqual(repr(table).count(f"{table['tree_tips'][0]} tips, "), 1)
            self.assertLessEqual(max(map(len, repr(table).splitlines())), 100)
            self.assertEqual(table._repr_html_().count("<img"), 1)
        self.assertIn(found["branch"][0], repr(found))
        self.assertRegex(repr(found), r"ratio +jump_ratio +support")
        tree = phylonn.plot(found.branches.to_pandas())
        self.assertEqual(found.plot(), tree)
        self.assertEqual(phylonn.plot(found.branches.where(tips=1)), tree)
        drawn = [table.plot().name for table in (found.tips, habitats, habitats.nodes)]
        self.assertEqual(drawn, ["tips", "states", "nodes"])

    def test_a_report_takes_traits_and_counts_by_state_or_by_clade(self):
        for options in ({"state_species": {"sea": 9, "land": 4}}, {"clade_species": {"A,D": 30}}):
            page = phylonn.report(SMALL, model="bd", replicates=0, traits=STATES, **options).html
            result = phylonn.traits(SMALL, STATES, **options)
            self.assertIn(f"<td>lambda</td><td>{result['estimate'][0]:#.3g}</td>", page)
        self.assertRaises((TypeError, ValueError), phylonn.compare, SMALL, trait="habitat")


if __name__ == "__main__":
    unittest.main()
