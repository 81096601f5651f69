"""The option --unit, which names the unit of time in rows, on the terminal and in figures."""

import unittest
from pathlib import Path

from command_case import SMALL, CommandCase, rows_of
from page_reading import Page, texts_of

COMMANDS = [
    "estimate {} --model bd",
    "estimate {} --model bd --species 30:40",
    "compare {} --model bd --replicates 0",
    "bootstrap {} --model bd --replicates 2 --seed 1",
    "lrtest {} --replicates 1 --seed 1 --no-power",
]


class UnitTest(CommandCase):
    def rows(self, line, status=0):
        return rows_of(self.run_command(f"{line} --format csv", status).stdout)

    def test_the_unit_is_the_last_column_and_changes_no_other(self):
        Path("two.nwk").write_text(SMALL + "((A;\n")
        for command in COMMANDS:
            with self.subTest(command=command):
                line = command.format("two.nwk")
                plain, named = self.rows(line, 1), self.rows(f"{line} --unit Myr", 1)
                self.assertEqual(list(named[0])[-1], "unit")
                self.assertEqual({row.pop("unit") for row in plain}, {"NA"})
                self.assertEqual({row.pop("unit") for row in named}, {"Myr"})
                self.assertEqual(plain, named)

    def test_a_blank_unit_is_no_unit(self):
        self.assertEqual(self.rows("estimate small.nwk --unit ' '")[0]["unit"], "NA")

    def test_a_unit_is_short_printable_text(self):
        longest = "é" * 24
        self.assertEqual(self.rows(f"estimate small.nwk --unit {longest}")[0]["unit"], longest)
        for unit, words in [
            (longest + "e", "longer than 24 characters"),
            ("M\tyr", "control character"),
            ("M\x1b[2J", "control character"),
            ("M\x9b", "control character"),
            ("M\udcff", "not valid UTF-8"),
        ]:
            for command in [*COMMANDS, "report {} -o page.html"]:
                line = f"{command.format('small.nwk')} --unit '{unit}'"
                self.assertIn(words, self.run_command(line, 2).stderr)

    def test_the_terminal_shows_the_unit_within_100_columns(self):
        Path("truth.csv").write_text("lambda\n0.2\n")
        name = "a-long-name" * 6
        Path(name).write_text(SMALL)
        for command in [*COMMANDS, "evaluate {} --model bd --truth truth.csv"]:
            for unit in ("Myr", "m" * 24):
                shown = self.run_command(f"{command.format(name)} --unit {unit}").stdout
                self.assertLessEqual(max(map(len, shown.splitlines())), 100, shown)
                if "evaluate" not in command:
                    self.assertIn(f"crown age 8.000 {unit}", shown)
                if command.split()[0] in ("estimate", "bootstrap", "evaluate"):
                    self.assertIn(f"Rates are per lineage per {unit}.", shown)
        shown = self.run_command("estimate small.nwk").stdout
        self.assertIn("Rates are per lineage per unit of branch length.", shown)

    def labels(self, path):
        return " ".join(text or "" for text in texts_of(path))

    def test_a_report_gives_each_number_its_own_unit(self):
        self.run_command("report small.nwk --unit Myr -o page.html --figures figures")
        for figure, labels in [
            ("tree", ["Age (Myr)"]),
            ("lineages", ["Age (Myr)"]),
            ("rates", ["Age (Myr)", "Rate (per lineage per Myr)"]),
            ("posteriors", ["mu (per lineage per Myr)", "alpha (per Myr)", "K (species)"]),
        ]:
            self.assertLessEqual(set(labels), set(texts_of(f"figures/1-{figure}.svg")))
        page = Page("page.html")
        for words in ("crown age is 8.000 Myr.", "Ages are in Myr.", "per lineage per Myr."):
            self.assertIn(words, page.text)
        units = {row[1]: row[4] for row in page.rows if len(row) == 5}
        for parameter, unit in [
            ("lambda", "per lineage per Myr"),
            ("net", "per lineage per Myr"),
            ("alpha", "per Myr"),
            ("turnover", ""),
            ("K", "species"),
            ("capacity_effect", "per species per lineage per Myr"),
            ("duration", "Myr"),
        ]:
            self.assertEqual(units[parameter], unit)

    def test_labels_are_clear_without_a_unit(self):
        self.run_command("report small.nwk --model bd -o page.html --figures figures")
        self.assertIn("Age (units of branch length)", texts_of("figures/1-rates.svg"))
        self.assertIn("Rate (per lineage per unit of time)", self.labels("figures/1-rates.svg"))
        self.assertIn("time is in the units of the branch lengths", Page("page.html").text)

    def draw_everything(self, unit):
        """Return the figures that have a unit on an axis."""
        self.run_command("simulate --model bd --count 9 --seed 1 -o many.nwk --truth many.tsv")
        for line in (
            "report small.nwk many.nwk --model bd --replicates 0 -o page.html",
            "bootstrap small.nwk --model bd,ddd --replicates 9 --seed 1",
            "evaluate many.nwk --truth many.tsv",
        ):
            self.run_command(f"{line} --unit '{unit}' --figures figures")
        names = ["1-tree", "1-lineages", "1-rates", "1-posteriors", "overview-rates"]
        return [f"figures/{name}.svg" for name in [*names, "bootstrap-1-bd", "bd-errors-by-truth"]]

    def test_a_long_unit_is_wrapped_and_not_cut(self):
        for path in self.draw_everything("substitutions per site"):
            self.assertIn("substitutions per site)", self.labels(path), path)
            self.assertNotIn("…", self.labels(path), path)
        self.assertIn("Estimate (per lineage per", texts_of("figures/bootstrap-1-ddd.svg"))

    def test_a_hostile_unit_stays_text(self):
        unit = '<u>&"%s'
        for path in self.draw_everything(unit):
            self.assertIn(f"{unit})", self.labels(path), path)
        page = Page("page.html")
        self.assertNotIn("u", page.tags)
        self.assertIn(f"Ages are in {unit}.", page.text)
        self.assertIn(
            f"per {unit}.", self.run_command(f"estimate small.nwk --unit '{unit}'").stdout
        )
        self.assertEqual(self.rows("estimate small.nwk --unit =1+1")[0]["unit"], "'=1+1")

    def test_shards_merge_only_if_they_have_the_same_unit(self):
        Path("two.nwk").write_text(SMALL * 2)
        line = "estimate two.nwk --model bd --format csv"
        self.run_command(f"{line} --unit Myr --shard 1/2 -o first")
        self.run_command(f"{line} --unit Myr --shard 2/2 -o second")
        self.run_command(f"{line} --unit kyr --shard 2/2 -o other")
        whole = self.run_command(f"{line} --unit Myr").stdout
        self.assertEqual(self.run_command("merge first second").stdout, whole)
        self.assertIn("different jobs", self.run_command("merge first other", 1).stderr)


if __name__ == "__main__":
    unittest.main()
