"""The analyses `shifts` and `traits` within a report."""

import unittest
from pathlib import Path

from command_case import CommandCase, rows_of
from page_reading import Page, texts_of

SHIFTED = Path(__file__).resolve().parents[2] / "examples" / "shifted.nwk"
QUICK = "--model bd --replicates 39 -o page.html"


class LineageReports(CommandCase):
    def rows(self, line: str) -> list[dict[str, str]]:
        rows: list[dict[str, str]] = rows_of(self.run_command(f"{line} --format csv").stdout)
        return rows

    def assert_in_order(self, page: Page, order: list[str]) -> None:
        places = [page.text.index(words) for words in order]
        self.assertEqual(places, sorted(places))

    def assert_cites(self, page: Page, authors: set[str]) -> None:
        methods, references = page.text.split("Methods\n")[1].split("References\n")
        for author in ("Maddison", "Beaulieu", "Rabosky", "Johnson", "FitzJohn"):
            self.assertEqual([author in methods, author in references], [author in authors] * 2)

    def test_a_rejected_shape_leads_with_the_numbers_of_shifts_on_any_threads(self) -> None:
        self.run_command(f"report {SHIFTED} --species 90 {QUICK} --threads 1")
        alone = Path("page.html").read_text()
        self.run_command(f"report {SHIFTED} --species 90 {QUICK} --threads 2 --figures figures")
        self.assertEqual(Path("page.html").read_text(), alone)
        page = Page("page.html")
        shift, *_ = self.rows(f"shifts {SHIFTED} --species 90")
        models = self.rows(f"shifts {SHIFTED} --species 90 --rows models --replicates 39")
        checks = [float(models[0][f"adequacy_{name}"]) for name in ("timing", "shape")]
        order = [
            shift["verdict"],
            "do not reject it (timing p = {:.2g}, shape p = {:.2g})".format(*checks),
            "coloured by the mean speciation rate",
            shift["branch"],
            "If all lineages were alike",
            "The model bd does not fit this tree",
        ]
        self.assert_in_order(page, order)
        self.assertEqual(page.rows[1][:3], ["1", shift["branch"], shift["tips"]])
        cells = dict(zip(page.rows[0], page.rows[1], strict=True))
        self.assertEqual(cells["jump ratio"], f"{float(shift['jump_ratio']):#.3g}")
        shown = {(row[0], row[-1]) for row in page.rows}
        self.assertLessEqual(
            {(m["model"], f"{float(m['probability']):.3f}") for m in models}, shown
        )
        self.assertIn(shift["tips"], texts_of("figures/1-shifts.svg"))
        self.assertNotIn(str(SHIFTED.parent), alone)
        self.assertRegex(page.text, r"Under uniform, lambda \S T was log-uniform from 0\.1 to 100,")
        self.assertIn("Under the slowdown form of uniform, slowdown_lambda", page.text)
        self.assert_cites(page, {"Maddison", "Beaulieu"})

    def test_the_overview_counts_the_leading_models_that_are_not_rejected(self) -> None:
        tips = ",".join(
            f"(a{i}:{0.01 + i / 1e4},b{i}:{0.01 + i / 1e4}):{9.99 - i / 1e4}" for i in range(12)
        )
        Path("pairs.nwk").write_text(f"({tips});")
        self.run_command(f"report small.nwk {SHIFTED} pairs.nwk {QUICK}")
        page = Page("page.html")
        leading = {row[0]: row[3] for row in page.rows if len(row) == 8}
        self.assertEqual(leading["small.nwk"], "bd, not rejected")
        self.assertEqual(leading["shifted.nwk"], "shifts, not rejected")
        self.assertRegex(leading["pairs.nwk"], r"^\w+, rejected$")
        self.assertIn("For 2 of the 3 trees, the report leads with a model that its", page.text)
        self.assertIn("Its checks of fit reject it", page.text)

    def test_a_tree_that_fits_or_is_not_checked_gets_no_shifts(self) -> None:
        for line in (f"small.nwk {QUICK}", f"{SHIFTED} --model bd --replicates 0 -o page.html"):
            self.run_command(f"report {line}")
            self.assertNotIn("shifts", Page("page.html").text)
            self.assert_cites(Page("page.html"), set())

    def test_a_trait_gets_its_verdict_rates_and_figures_and_its_names_stay_text(self) -> None:
        states = dict(zip("ABCDEFG", ["<b>x", "<b>x", "y", "y", "y", "<b>x", "?"], strict=True))
        lines = "".join(f"{tip},{state},1\n" for tip, state in states.items())
        Path("traits.csv").write_text(f"tip,<u>diet,size\n{lines}")
        options = "--traits traits.csv --trait '<u>diet' --state-sampling '<b>x=0.5,y=1'"
        self.run_command(f"report small.nwk {options} --species 10 {QUICK} --figures figures")
        page = Page("page.html")
        rows = self.rows(f"traits small.nwk {options}")
        self.assertIn(rows[0]["verdict"], page.text)
        self.assertIn(
            ["<b>x", "lambda", f"{float(rows[0]['estimate']):#.3g}"], [r[:3] for r in page.rows]
        )
        self.assertNotIn("u", page.tags)
        for figure in ("states", "ancestors"):
            self.assertLessEqual({"<b>x", "y"}, set(texts_of(f"figures/1-{figure}.svg")))
        self.assert_cites(page, {"Maddison", "Beaulieu", "Rabosky", "Johnson"})
        order = ["The model bd", rows[0]["verdict"], "Estimates\n", "Does the trait change"]
        self.assert_in_order(page, order)

    def test_a_trait_with_an_effect_comes_before_the_models_whose_lineages_are_alike(self) -> None:
        tree, traits = (SHIFTED.with_name(f"habitat.{ending}") for ending in ("nwk", "csv"))
        self.run_command(f"report {tree} small.nwk --traits {traits} --species 109 {QUICK}")
        page = Page("page.html")
        leading = {row[0]: row[3] for row in page.rows if len(row) == 8}
        self.assertEqual(leading["habitat.nwk"], "traits, unchecked")
        order = [
            "The rates depend on this trait",
            "Does the trait change the rates?",
            "not the mean over the tips",
            "If all lineages were alike",
            "do not report their rates as those of the clade",
            "Estimates\n",
            "The model bd",
            "The trait could not be analysed",
        ]
        self.assert_in_order(page, order)

    def test_a_trait_that_a_tree_lacks_is_explained_on_the_page(self) -> None:
        self.run_command(f"report small.nwk --trait diet {QUICK}")
        self.assertRegex(Page("page.html").text, r"The trait could not be analysed\. \w")
        self.assert_cites(Page("page.html"), set())

    def test_counts_by_clade_reach_shifts(self) -> None:
        Path("clades.csv").write_text('clade,species\n"Fast_42,Fast_1",200\n')
        options = "--clade-species clades.csv --species 240"
        self.run_command(f"report {SHIFTED} {options} {QUICK}")
        self.assertIn(
            self.rows(f"shifts {SHIFTED} {options}")[0]["verdict"], Page("page.html").text
        )

    def test_a_mistake_about_a_trait_costs_no_earlier_page(self) -> None:
        Path("page.html").write_text("earlier")
        Path("traits.csv").write_text("tip,diet\nA,x\nB,y\n")
        self.run_command(f"report small.nwk --traits absent.csv {QUICK}", 1)
        self.run_command(f"report small.nwk --traits traits.csv --trait size {QUICK}", 2)
        self.run_command("report small.nwk --traits traits.csv -o traits.csv", 2)
        self.assertEqual(Path("page.html").read_text(), "earlier")
        self.assertEqual(Path("traits.csv").read_text(), "tip,diet\nA,x\nB,y\n")


if __name__ == "__main__":
    unittest.main()
