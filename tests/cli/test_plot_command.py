"""`phylonn plot`: what each figure shows, and the tables that it reads."""

import csv
import itertools
import re
import unittest
from pathlib import Path

from command_case import SMALL, rows_of
from plot_case import PlotCase, start_of, write_rows

BLUE, GREEN = "#0072B2", "#009E73"
ESTIMATE = {
    "file": "a.nwk",
    "tree": 1,
    "model": "ddd",
    "parameter": "K",
    "estimate": 30,
    "lower": 20,
    "upper": 40,
    "status": "ok",
}


class Case(PlotCase):
    def plot_rows(self, *changes, options=""):
        write_rows([ESTIMATE | change for change in changes])
        return self.plot(f"rows.csv {options}")


class Estimates(Case):
    def test_each_parameter_has_a_panel_whose_axis_has_the_unit(self):
        self.run_command("estimate small.nwk --model bd,tdbd,ddd,pbd --unit Myr -o rows.tsv")
        picture = self.plot("rows.tsv")
        titles = {text.split(" (")[0] for text in picture.texts}
        rows = rows_of(Path("rows.tsv").read_text(), "\t")
        self.assertLessEqual({row["parameter"] for row in rows}, titles)
        self.assertIn("per lineage per Myr", picture.texts)
        self.assertIn("small: 7 tips, 7 species, crown age 8.00 Myr", picture.texts)

    def test_the_estimate_and_its_interval_lie_where_the_axis_says(self):
        picture = self.plot_rows({})
        point = next(path for path in picture.paths(fill=GREEN) if "a3.5" in path)
        line = next(path for path in picture.paths(stroke=GREEN) if "H" in path)
        self.assertEqual(start_of(point), picture.tick("30"))
        self.assertEqual(start_of(line), picture.tick("20"))
        self.assertEqual(float(line.split("H")[1]), picture.tick("40"))

    def test_every_status_looks_different_and_is_in_the_key(self):
        statuses = "ok fixed weak boundary unbounded unconverged inadequate confounded unchecked"
        looks = set()
        for status in statuses.split():
            picture = self.plot_rows({"status": status})
            self.assertIn(status, [text.split(":")[0] for text in picture.texts])
            looks.add(tuple(re.findall(r'<path d="M[\d. ]+([^"]*".*)', picture.svg)))
        self.assertEqual(len(looks), len(statuses.split()))

    def test_a_model_that_does_not_fit_loses_its_colour(self):
        self.assertIn(GREEN, self.plot_rows({}).svg)
        for status in ("inadequate", "confounded"):
            picture = self.plot_rows({"status": status})
            self.assertNotIn(GREEN, picture.svg)
            self.assertIn("do not report", picture.words)

    def test_an_unbounded_limit_shows_its_lower_bound_and_nothing_else(self):
        unbounded = {"status": "unbounded"}
        picture = self.plot_rows(unbounded)
        self.assertEqual(
            self.plot_rows(unbounded | {"estimate": 9e3, "upper": "Inf"}).svg, picture.svg
        )
        self.assertEqual(start_of(picture.paths(stroke=GREEN)[0]), picture.tick("20"))

    def test_extreme_and_missing_numbers_are_drawn_within_the_figure(self):
        values = ["NA", "Inf", "-Inf", 0, -1, 1e-308, 1e308, 1e99]
        for estimate in values:
            changes = [
                {"tree": tree, "estimate": estimate, "lower": lower, "upper": upper}
                for tree, (lower, upper) in enumerate(itertools.product(values, values), 1)
            ]
            self.plot_rows(*changes, options="--max-trees 64")
            self.plot_rows({"estimate": estimate, "lower": "NA", "upper": "NA"})

    def test_two_fits_of_one_model_are_told_apart_by_their_methods(self):
        picture = self.plot_rows({"method": "nn"}, {"method": "mle"})
        self.assertLessEqual({"ddd, nn", "ddd, mle"}, set(picture.texts))

    def test_rates_in_different_units_are_refused(self):
        for change in ({"parameter": "mu"}, {"parameter": "mu", "bias": 0}, {"model": "own"}):
            rows = [{"tree": i, "unit": unit} for i, unit in enumerate(("NA", "Myr", "kyr"), 1)]
            write_rows([ESTIMATE | change | row for row in rows])
            done = self.run_command("plot rows.csv", 2)
            self.assertIn("different units of time (Myr, kyr)", done.stderr)

    def test_different_units_are_allowed_where_no_axis_has_one(self):
        self.assertIn("K (limit)", self.plot_rows({"unit": "Myr"}, {"unit": "kyr"}).texts)
        row = {"model": "bd", "probability": 0.4, "status": "ok", "tree": 1}
        write_rows([row | {"crown_age": a, "unit": u} for a, u in ((2, "Myr"), (2000, "kyr"))])
        self.assertRegex(self.plot().words, "(?s)age 2.00 Myr.*age 2000 kyr")

    def test_a_unit_that_some_rows_lack_labels_no_axis(self):
        rate = {"parameter": "mu", "unit": "Myr"}
        picture = self.plot_rows(rate, rate | {"tree": 2, "unit": "NA"})
        self.assertNotIn("Myr", picture.words)
        self.assertIn("same unit", picture.words)


class Trees(Case):
    def test_trees_past_the_limit_are_counted_in_any_order_and_add_nothing(self):
        def figure(count, options=""):
            trees = range(1, count + 1)
            rows = [{"tree": tree, "parameter": name} for name in ("K", "mu") for tree in trees]
            return self.plot_rows(*rows, options=options)

        few, many = figure(30), figure(3000)
        self.assertRegex(many.words, "20 of 3000 trees.* other 2980 are not shown")
        self.assertEqual(few.paths(), many.paths())
        self.assertRegex(figure(3, "--max-trees 2").words, "2 of 3 trees.* other 1 is not shown")
        self.assertNotIn("not shown", figure(20).words)
        self.run_command("plot rows.csv --max-trees 501", 2)

    def test_rows_past_the_limits_of_parameters_and_fits_are_counted(self):
        picture = self.plot_rows(*({"parameter": f"p{i}"} for i in range(26)))
        self.assertIn("2 rows are not shown", picture.words)
        self.assertIn("1 row is not shown", self.plot_rows(*[{}] * 13).words)

    def test_long_names_keep_both_ends_and_all_names_stay_text(self):
        names = ["Start" + "é" * 300 + "One", "Start" + "é" * 300 + "Two", '<b a="1">&amp;']
        rows = [{"tree": i, "name": name, "unit": "<i>"} for i, name in enumerate(names, 1)]
        picture = self.plot_rows(*rows)
        self.assertRegex(picture.words, r"(?s)Starté+…é+One.*Starté+…é+Two")
        self.assertIn(names[2], picture.texts)
        self.plot_rows(rows[0] | {"model": "m" * 300, "parameter": "p" * 300, "tips": 5})

    def test_files_of_one_name_are_told_apart_by_their_folders(self):
        picture = self.plot_rows({"file": "x/a.nwk"}, {"file": "y/a.nwk"}, {"file": "y/b.nwk"})
        self.assertLessEqual({"x/a.nwk", "y/a.nwk", "b"}, set(picture.texts))

    def test_trees_of_one_source_are_told_apart_by_their_size_or_age(self):
        whole = {"file": "a.nwk", "tips": 157, "species": 157, "crown_age": 97.86}
        for change, labels in (
            ({"tips": 43, "species": 43, "crown_age": 9}, {"a, 157 tips", "a, 43 tips"}),
            ({"species": 170}, {"a, 157 species", "a, 170 species"}),
            ({"crown_age": 97.88}, {"a, age 97.86", "a, age 97.88"}),
        ):
            self.assertLessEqual(labels, set(self.plot_rows(whole, whole | change).texts))
        rows = [whole | {"file": "long" * 50, "tips": tips} for tips in (157, 43)]
        self.assertRegex(self.plot_rows(*rows).words, "(?s)long, 157 tips.*long, 43 tips")
        self.assertIn("1 of 2 trees", self.plot_rows(*rows, options="--max-trees 1").words)

    def test_a_failed_tree_says_so_in_every_kind_of_figure(self):
        Path("two.nwk").write_text(SMALL + "((A:1,B:3):1,C:9);")
        for command in ("estimate", "compare", "bootstrap --replicates 2", "lrtest --replicates 1"):
            with self.subTest(command):
                self.run_command(f"{command} two.nwk -o rows.csv", 1)
                self.assertLessEqual({"two, tree 2", "failed"}, set(self.plot().texts))
                write_rows(rows_of(Path("rows.csv").read_text())[-1:])
                self.assertIn("failed", self.plot().texts)


class Studies(Case):
    def test_a_comparison_has_a_bar_and_the_fit_of_each_model(self):
        bd = {"model": "bd", "probability": 0.4, "adequacy_timing": 0.31, "status": "ok"}
        ddd = {"model": "ddd", "probability": 0.6, "adequacy_timing": 0.01, "status": "inadequate"}
        write_rows([bd, ddd])
        picture = self.plot()
        self.assertIn(f"H{picture.tick('0.4')}v", picture.paths(fill=BLUE)[0])
        self.assertIn("0.400\n0.31\n\N{EN DASH}\nnot rejected\n0.600\n0.01", picture.words)
        self.assertIn("does not fit", picture.texts)
        self.assertNotIn(GREEN, picture.svg)

    def test_a_bootstrap_has_histograms_only_with_its_replicates(self):
        line = "bootstrap small.nwk --model bd --replicates 40 --seed 1"
        self.run_command(f"{line} -o rows.csv --replicates-out each.tsv")
        self.assertIn("central range", self.plot().words)
        picture = self.plot("rows.csv --replicates each.tsv")
        self.assertEqual(picture.texts.count("Simulated trees"), 4)
        self.assertGreater(len(picture.paths(fill=BLUE)), 4 * 5)
        write_rows(rows_of(Path("rows.csv").read_text())[1:2])
        self.assertEqual(self.plot("rows.csv --replicates each.tsv").words.count("Simulated"), 1)

    def test_a_test_shows_each_model_s_statistics_and_both_values(self):
        row = {"tree": 1, "model": "ddd", "statistic": 4, "p_value": 0.04, "critical": 3}
        write_rows([row | {"power": 0.5, "status": "ok"}])
        statistics = [("bd", 0), ("bd", 0), ("bd", "NA"), ("ddd", 5), ("ddd", 6)]
        each = [{"tree": 1, "model": m, "replicate": 1, "statistic": s} for m, s in statistics]
        write_rows(each, "each.csv")
        picture = self.plot("rows.csv --replicates each.csv")
        self.assertIn("p = 0.04, power 0.50", picture.texts)
        self.assertEqual(start_of(picture.paths(stroke="#D55E00")[0]), picture.tick("3"))
        under_bd, under_ddd = (picture.paths(fill=colour)[:-1] for colour in (BLUE, GREEN))
        self.assertEqual([start_of(bar) < picture.tick("3") for bar in under_bd], [True])
        self.assertEqual([start_of(bar) > picture.tick("4") for bar in under_ddd], [True, True])
        self.assertLessEqual({"0.04", "0.5", "critical value"}, set(self.plot().texts))

    def test_replicates_of_something_else_are_refused(self):
        self.run_command("lrtest small.nwk --replicates 1 -o test.csv --replicates-out each.csv")
        self.assertIn("too few replicates", self.plot("test.csv --replicates each.csv").words)
        Path("other.csv").write_text(Path("each.csv").read_text().replace("small", "other"))
        done = self.run_command("plot test.csv --replicates other.csv", 2)
        self.assertIn("other.csv has no replicates that can be matched", done.stderr)
        self.assertIn("holds replicates", self.run_command("plot each.csv", 1).stderr)
        for change, status, words in (({}, 2, "only the results"), ({"bias": 0}, 1, "not hold")):
            write_rows([ESTIMATE | change])
            done = self.run_command("plot rows.csv --replicates each.csv", status)
            self.assertIn(words, done.stderr)


class Replicates(Case):
    STUDIES = ("bootstrap small.nwk --model bd", "lrtest small.nwk --alpha 0.4")
    BOTH = "rows.csv --replicates each.csv"

    def study(self, line):
        self.run_command(f"{line} -o run.csv --replicates-out run_each.csv")
        return [rows_of(Path(name).read_text()) for name in ("run.csv", "run_each.csv")]

    def draw(self, rows, each, options=""):
        write_rows(rows)
        write_rows(each, "each.csv")
        return self.plot(f"{self.BOTH} {options}")

    def refusal(self, rows, each):
        write_rows(rows)
        write_rows(each, "each.csv")
        return self.run_command(f"plot {self.BOTH}", 2).stderr

    def draw_values(self, column, values):
        row = {"model": "ddd", "statistic": 1, "p_value": 0.5, "status": "ok"}
        if column == "estimate":
            row = {"model": "bd", "parameter": "mu", "estimate": 1, "bias": 0, "status": "ok"}
        row["tree"] = 1
        each = [row | {"model": "bd", "replicate": 1, column: value} for value in values]
        return self.draw([row], each)

    def test_a_subclade_and_its_whole_tree_each_get_their_own_replicates(self):
        def bars(picture):
            paths = picture.paths(fill=BLUE) + picture.paths(fill=GREEN)
            return len([path for path in paths if "h26" not in path])

        for line in self.STUDIES:
            whole, whole_each = self.study(f"{line} --replicates 6 --seed 1")
            part, part_each = self.study(f"{line} --replicates 6 --seed 1 --clade A,D")
            picture = self.draw(whole + part, whole_each + part_each)
            self.assertRegex(picture.words, "(?s)7 tips.*Simulated.*4 tips.*Simulated")
            alone = self.draw(whole, whole_each), self.draw(part, part_each)
            self.assertEqual(bars(picture), sum(map(bars, alone)))
            self.assertEqual(self.draw(whole + part, part_each + whole_each).svg, picture.svg)
            self.assertEqual(self.draw(part, whole_each + part_each).svg, alone[1].svg)
            self.assertEqual(self.draw(part, part_each[::-1]).svg, alone[1].svg)
            self.assertIn("'small, 4 tips'", self.refusal(whole + part, whole_each))

    def test_replicates_of_another_run_are_refused(self):
        for line in self.STUDIES:
            rows, _ = self.study(f"{line} --replicates 6 --seed 1")
            _, longer = self.study(f"{line} --replicates 8 --seed 1")
            _, other = self.study(f"{line} --replicates 6 --seed 2")
            self.assertRegex(self.refusal(rows, longer), "replicates .* is 8 there, but 6")
            self.assertIn("they do not give its", self.refusal(rows, other))

    def test_a_test_counts_its_refused_replicates_and_each_summary_is_checked(self):
        row = {"model": "ddd", "statistic": 2, "p_value": 0.6, "critical": 3, "power": 0.25}
        row |= {"replicates": 4, "refused": 2, "status": "ok"}
        each = [
            {"model": model, "replicate": i, "statistic": value}
            for model, values in (("bd", (0, 1, 3, "NA")), ("ddd", (1, 2, 5, "NA")))
            for i, value in enumerate(values, 1)
        ]
        self.assertIn("2 not fitted", self.draw([row], each).texts)
        for change, words in (
            ({"replicates": 3}, "under bd is 4 there, but 3"),
            ({"refused": 1}, "refused replicates is 2 there, but 1"),
            ({"p_value": 0.4}, "p-value of 0.4"),
            ({"critical": 2.5}, "critical value of 2.5"),
            ({"power": 0.5}, "power of 0.5"),
        ):
            self.assertIn(words, self.refusal([row | change], each))
        self.assertIn("under ddd is 3 there", self.refusal([row], each[:-1]))

    def test_a_bootstrap_counts_its_refused_replicates_apart(self):
        row = ESTIMATE | {"bias": 0, "mean": 30, "median": 20, "replicates": 3, "refused": 1}
        values = enumerate((10, 20, "NA", 60), 1)
        each = [ESTIMATE | {"replicate": i, "estimate": value} for i, value in values]
        self.assertIn("1 not fitted", self.draw([row], each).texts)
        for change, words in (
            ({"replicates": 4}, "estimate is 3 there, but 4"),
            ({"refused": 0}, "refused replicates is 1 there, but 0"),
            ({"mean": 31}, "mean of 31"),
            ({"median": 21}, "median of 21"),
        ):
            self.assertIn(words, self.refusal([row | change], each))
        self.assertIn("several rows", self.refusal([ESTIMATE | {"bias": 0}] * 2, each))

    def test_a_histogram_of_few_replicates_holds_them_all(self):
        for column, count in itertools.product(("statistic", "estimate"), (20, 100)):
            picture = self.draw_values(column, [0] * (count - 1) + [2000])
            self.assertGreater(max(map(start_of, picture.paths(fill=BLUE))), picture.tick("1000"))
            self.assertNotRegex(picture.words, r"\d off the axis")

    def test_a_histogram_says_how_many_replicates_it_leaves_out(self):
        for column in ("statistic", "estimate"):
            picture = self.draw_values(column, [1, 2] * 199 + [900, 1000, "NA"])
            self.assertIn("2 off the axis, 1 not fitted", picture.texts)
            self.assertNotIn("800", picture.texts)


class Files(Case):
    def test_a_table_that_a_spreadsheet_or_r_saved_gives_the_same_figure(self):
        Path("=1.nwk").write_text(SMALL)
        self.run_command("estimate =1.nwk -o rows.csv")
        wanted, rows = self.plot(), rows_of(Path("rows.csv").read_text())
        self.assertRegex(wanted.texts[0], "^=1: 7 tips")
        in_german = [
            {
                name: re.sub(r"^(-?\d+)\.(?=\d)|^NA$", lambda m: f"{m[1]}," if m[1] else "", cell)
                for name, cell in row.items()
            }
            for row in rows
        ]
        write_rows(in_german, "german.csv", delimiter=";")
        Path("german.csv").write_bytes(b"\xef\xbb\xbf" + Path("german.csv").read_bytes())
        write_rows([{"": i} | row for i, row in enumerate(rows, 1)], "r.csv", quoting=csv.QUOTE_ALL)
        write_rows(rows, "unicode.txt", delimiter="\t")
        Path("unicode.txt").write_text(Path("unicode.txt").read_text("utf-8"), "utf-16")
        for name in ("german.csv", "r.csv", "unicode.txt"):
            self.assertEqual(self.plot(name).svg, wanted.svg, name)

    def test_a_table_without_rows_gives_a_figure_that_says_so(self):
        Path("rows.csv").write_text(",".join(ESTIMATE) + "\n")
        self.assertEqual(self.plot().texts, ["The table has no rows to draw."])

    def test_other_tables_and_damaged_cells_are_refused(self):
        self.run_command("check small.nwk -o checks.csv")
        self.run_command("estimate small.nwk -o readable.txt")
        write_rows([ESTIMATE, ESTIMATE | {"lower": "low"}], "word.csv")
        write_rows([ESTIMATE | {"status": "fine"}], "status.csv")
        for name, words in (
            ("checks.csv", "does not have the columns"),
            ("readable.txt", "-o results.csv"),
            ("small.nwk", "-o results.csv"),
            ("word.csv", "line 3: lower 'low' is not a number"),
            ("status.csv", "line 2: 'fine' is not a status"),
        ):
            self.assertIn(words, self.run_command(f"plot {name} -o figure.svg", 1).stderr)
            self.assertFalse(Path("figure.svg").exists())

    def test_the_figure_is_svg_and_replaces_no_input(self):
        wanted = self.plot_rows({}).svg
        self.run_command("plot rows.csv -o figure.svg")
        self.assertEqual(Path("figure.svg").read_text(), wanted)
        for arguments, words in (
            ("rows.csv -o figure.pdf", "end in .svg"),
            ("rows.csv rows.csv", "one table"),
            ("rows.json", "not JSON"),
            ("rows.csv -o rows.csv", "overwritten"),
            ("rows.csv --replicates figure.svg -o figure.svg", "overwritten"),
            ("rows.csv -o small.nwk", "small.nwk"),
        ):
            self.assertIn(words, self.run_command(f"plot {arguments}", 2).stderr)
        self.assertEqual(Path("small.nwk").read_text(), SMALL)


if __name__ == "__main__":
    unittest.main()
