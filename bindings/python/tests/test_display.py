"""Results as they are printed, shown in a notebook, and drawn."""

import base64
import os
import pickle
import tempfile
import unittest
import warnings
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import phylonn

SMALL = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);"
OTHER = "(((A:1,B:1):1,C:2):1,((D:1,E:1):1,F:2):1);"
CROOKED = "((A:1,B:3):1,C:9);"
TAGS = {"div", "p", "table", "thead", "tbody", "tr", "th", "td", "img"}


class Page(HTMLParser):
    """What a notebook would show of an object."""

    def __init__(self, shown):
        super().__init__()
        self.tags, self.texts, self.figures, self.styles = [], [], [], []
        self.feed(shown._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.styles.append(dict(attributes).get("style", ""))
        if tag == "img":
            self.figures.append(base64.b64decode(dict(attributes)["src"].split(",")[1]).decode())

    def handle_data(self, data):
        self.texts.append(data)


def all_results(trees, **options):
    with warnings.catch_warnings(action="ignore", category=phylonn.RefusedWarning):
        return {
            "estimate": phylonn.estimate(trees, **options),
            "compare": phylonn.compare(trees, **options),
            "bootstrap": phylonn.bootstrap(trees, replicates=5, seed=1, **options),
            "lrtest": phylonn.lrtest(trees, replicates=2, seed=1, **options),
        }


def joined(first, second):
    return type(first)({name: np.concatenate([first[name], second[name]]) for name in first})


class Display(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.results = all_results({"cats": SMALL, "odd": CROOKED, "dogs": OTHER}, unit="Myr")

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def test_each_analysis_shows_its_trees_notes_and_figure(self):
        for name, result in self.results.items():
            with self.subTest(name):
                page, figure = Page(result), result.plot()
                self.assertEqual((figure.name, page.figures), (name, [figure.svg]))
                self.assertEqual(figure._repr_svg_(), phylonn.plot(result).svg)
                for words in (" ".join(page.texts), " ".join(repr(result).split())):
                    self.assertIn("tree 1 (cats): 7 tips, 7 species, crown age 8.00 Myr", words)
                    self.assertIn("failed [1]", words)
                    self.assertIn("not ultrametric", words)
                    for verdict in filter(None, result.get("verdict", [])):
                        self.assertIn(verdict, words)
                self.assertNotRegex(" ".join(page.styles), "color|background")

    def test_a_subclade_is_shown_apart_from_its_whole_tree(self):
        whole = phylonn.bootstrap(SMALL, "bd", replicates=5, seed=1)
        part = phylonn.bootstrap("((A:4,B:4):1,(C:1,D:1):4);", "bd", replicates=5, seed=1)
        rows = joined(whole, part)
        rows.replicates = joined(whole.replicates, part.replicates)
        page = Page(rows)
        for words in (repr(rows), " ".join(page.texts), page.figures[0]):
            self.assertRegex(words, "(?s)tree 1: 7 tips.*lambda.*tree 1: 4 tips.*lambda")
        self.assertEqual(page.figures[0].count("Simulated trees"), 8)

    def test_rows_in_two_units_get_no_common_unit_and_no_figure(self):
        rows = joined(*(phylonn.estimate(SMALL, "bd", unit=unit) for unit in ("Myr", "kyr")))
        self.assertNotIn("per Myr", repr(rows))
        self.assertRegex(" ".join(Page(rows).texts), "same unit.*no figure.*different units")
        self.assertRaisesRegex(phylonn.ArgumentError, "Myr, kyr", rows.plot)

    def test_the_numbers_shown_are_those_of_the_rows(self):
        rows = self.results["estimate"].where(name="cats", model="bd", parameter="lambda")
        texts = Page(rows).texts
        cells = texts[texts.index("lambda") + 1 :][:3]
        wanted = [rows[name][0] for name in ("estimate", "lower", "upper")]
        np.testing.assert_allclose(list(map(float, cells)), wanted, rtol=5e-3)

    def test_an_unbounded_limit_shows_only_its_lower_bound(self):
        rows = self.results["estimate"].where(name="cats", parameter="K")
        rows["status"][0], rows["lower"][0] = "unbounded", 12.5
        self.assertRegex(repr(rows), r"K +not detected +12.5 +unbounded")

    def test_names_stay_text_and_printing_fits_in_100_columns(self):
        name = '<script>"$x$"</script>' + "long" * 60
        trees = {name: SMALL, "\x1b[2J\udcff": SMALL}
        for result in all_results(trees, unit="<b>").values():
            result["model"][0] = "m" * 120
            page = Page(result)
            self.assertLessEqual(set(page.tags), TAGS)
            self.assertIn(name, " ".join(page.texts))
            result._repr_html_().encode()
            for line in repr(result).splitlines():
                self.assertTrue(len(line) <= 100 and line.isprintable(), line)
        self.assertLessEqual(set(Page(phylonn.check(trees)).tags), TAGS)

    def test_a_long_result_says_how_much_it_shows(self):
        rows = phylonn.estimate([SMALL] * 25, "bd")
        page = Page(rows)
        self.assertIn("The first 60 of 100 rows are shown.", page.texts)
        self.assertEqual(page.tags.count("table"), 15)
        self.assertIn("20 of 25 trees", page.figures[0])
        self.assertIn("3 of 25 trees", rows.plot(max_trees=3).svg)
        self.assertIn("The first 60 of 100 rows", repr(rows))
        page = Page(phylonn.check([SMALL] * 31))
        self.assertIn("The first 30 of 31 rows are shown.", page.texts)
        self.assertEqual(page.tags.count("tr"), 31)

    def test_where_keeps_the_display_and_each_tree_s_verdict(self):
        whole = self.results["estimate"]
        verdicts = whole["verdict"].tolist()
        rows = whole.where(model="ddd", parameter="K")
        self.assertEqual(rows["verdict"].tolist(), list(filter(None, verdicts)))
        self.assertEqual(whole["verdict"].tolist(), verdicts)
        rows = whole.where(name="dogs", model="ddd")
        self.assertEqual(list(map(bool, rows["verdict"])), [True] + [False] * 5)
        self.assertIn(rows["verdict"][0], Page(rows).texts)
        self.assertIn("K (limit)", Page(rows).figures[0])
        for result in self.results.values():
            self.assertIn("The table has no rows.", Page(result.where(name="owls")).texts)
            self.assertIn("no rows", result.where(name="owls").plot().svg)
            self.assertIn("failed", Page(result.where(name="odd")).figures[0])

    def test_where_keeps_the_replicates_and_samples_of_its_rows(self):
        rows = self.results["bootstrap"].where(name="dogs", model="bd", parameter="mu")
        np.testing.assert_allclose(rows.replicates["estimate"].mean(), rows["mean"])
        test = self.results["lrtest"].where(name="dogs", model="ddd")
        self.assertEqual(set(test.replicates["name"]), {"dogs"})
        self.assertIn("bd", test.replicates["model"])
        rows = phylonn.estimate([SMALL, OTHER], "bd", samples=3).where(tree=2, parameter="mu")
        self.assertEqual(rows.samples["tree"].tolist(), [2, 2, 2])

    def test_replicates_are_drawn_unless_they_are_turned_off(self):
        for result in (self.results["bootstrap"], self.results["lrtest"]):
            self.assertIn("Simulated trees", result.plot().svg)
            plain = result.plot(replicates=False)
            self.assertNotIn("Simulated trees", plain.svg)
            frame = result.to_pandas()
            self.assertEqual(phylonn.plot(frame), plain)
            self.assertEqual(phylonn.plot(frame, replicates=result.replicates), result.plot())
            frame.to_csv("rows.csv")
            self.assertEqual(phylonn.plot("rows.csv"), plain)

    def test_results_and_figures_pickle(self):
        for result in self.results.values():
            copy = pickle.loads(pickle.dumps(result))
            self.assertEqual(copy._repr_html_(), result._repr_html_())
            self.assertEqual(pickle.loads(pickle.dumps(copy.plot())), result.plot())

    def test_a_figure_is_saved_as_svg_and_never_over_trees(self):
        figure = self.results["compare"].plot()
        figure.save(Path("figure.svg"))
        self.assertEqual(Path("figure.svg").read_text(encoding="utf-8"), figure.svg)
        self.assertRaisesRegex(phylonn.ArgumentError, "end in .svg", figure.save, "figure.png")
        Path("tree.svg").write_text(SMALL)
        self.assertRaises(phylonn.ArgumentError, figure.save, "tree.svg")
        self.assertEqual(sorted(os.listdir()), ["figure.svg", "tree.svg"])

    def test_other_tables_are_not_plotted_and_a_changed_result_is_still_shown(self):
        self.assertRaisesRegex(phylonn.FormatError, "columns", phylonn.plot, phylonn.check(SMALL))
        self.assertRaises(TypeError, self.results["compare"].plot, colour="red")
        rows = self.results["estimate"].where()
        del rows["status"]
        self.assertRegex(" ".join(Page(rows).texts), "lambda .*There is no figure")

    def test_reports_histories_and_tables_of_figures_show_their_figures(self):
        report = phylonn.report(SMALL)
        self.assertEqual(Page(report).tags, ["iframe"])
        self.assertEqual(
            Page(report.where(model="bd")).figures, [report.where(model="bd").plot().svg]
        )
        figures = self.results["bootstrap"].figures
        self.assertEqual(Page(figures).figures, figures["svg"].tolist())
        network = phylonn.train("bd", count=200, seed=1, epochs=2, width=8, depth=1)
        self.assertEqual(Page(network.history()).figures, [network.plot().svg])
        scores = phylonn.evaluate(*phylonn.simulate("bd", 5, seed=1), figures="figures")
        self.assertEqual(len(Page(scores).figures), len(os.listdir("figures")))


if __name__ == "__main__":
    unittest.main()
