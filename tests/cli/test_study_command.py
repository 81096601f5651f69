"""The commands that make pages, figures and studies."""

import re
import shlex
import unittest
from pathlib import Path
from xml.etree import ElementTree

from command_case import SMALL, CommandCase, rows_of
from page_reading import SVG, Page, texts_of

ROOT = Path(__file__).resolve().parents[2]
FIGURES = ["lineages", "posteriors", "rates", "tree"]


def balanced(names, age, parent_age):
    """Return a clade that splits into halves at `age`, with the branch above it."""
    if len(names) == 1:
        return f"'{names[0]}':{parent_age}"
    half = len(names) // 2
    first, second = balanced(names[:half], 0.7 * age, age), balanced(names[half:], 0.8 * age, age)
    return f"({first},{second}):{parent_age - age}"


def with_burst(burst, rest):
    """Return a tree in which the tips `burst` are young, and all but two of the `rest` are old."""
    others = f"({balanced(rest[:2], 0.01, 9.5)},{balanced(rest[2:], 9, 9.5)}):0.5"
    return f"({balanced(burst, 0.5, 10)},{others});"


class Reports(CommandCase):
    def assert_figures(self, folder, names):
        self.assertEqual(sorted(path.stem for path in Path(folder).iterdir()), sorted(names))
        for path in Path(folder).iterdir():
            self.assertEqual(ElementTree.parse(path).getroot().tag, SVG + "svg")
            self.assertNotRegex(path.read_text(), r"\b(nan|inf)\b")

    def test_a_page_holds_its_figures_and_numbers_and_loads_nothing(self):
        self.run_command("report small.nwk --species 9 -o page.html --figures figures")
        page = Page("page.html")
        self.assert_figures("figures", [f"1-{name}" for name in FIGURES])
        self.assertEqual(page.tags.count("svg"), 4)
        links = [value for name, value in page.attributes if name in ("src", "href")]
        self.assertEqual(links, ["data:,"])
        self.assertNotRegex(Path("page.html").read_text(), r"url\(|@import")
        for row in rows_of(self.run_command("compare small.nwk --species 9 --format csv").stdout):
            self.assertIn(f"{float(row['probability']):.3f}", page.text)
        rate = rows_of(self.run_command("estimate small.nwk --species 9 --format csv").stdout)[0]
        self.assertIn(f"{float(rate['lower']):#.3g} to {float(rate['upper']):#.3g}", page.text)
        version = self.run_command("--version").stdout.split()[1]
        for words in (f"libphylonn {version}", "9 living species", "Nee et al. 1994", "199"):
            self.assertIn(words, page.text)
        self.assertNotIn("AIC", page.text)
        self.run_command("report small.nwk --exact --model bd,tdbd -o page.html")
        self.assertIn("AIC", Page("page.html").text)
        self.assertNotIn("Rosindell", Page("page.html").text)

    def test_names_stay_text(self):
        names = ["<script>alert(1)</script>", "=1+1", '"><img src=x>&amp;']
        tree = SMALL
        for letter, name in zip("ABC", names, strict=True):
            tree = tree.replace(f"{letter}:", f"'{name}':")
        for file in ("<script>", "=1+1"):
            Path(file).write_bytes(tree.encode().replace(b"D:", b"'\xff\x01\xef\xbf\xbf':"))
        drop = shlex.quote(names[2])
        self.run_command(
            f"report '<script>' =1+1 --drop \\'{drop}\\' -o page.html --figures figures"
        )
        page = Page("page.html")
        self.assertEqual(page.tags.count("script"), 1)
        self.assertNotIn("img", page.tags)
        for name in [*names, "<script>"]:
            self.assertIn(name, page.text)
        self.assertLessEqual(set(names[:2]), set(texts_of("figures/2-tree.svg")))
        for command in ("compare", "bootstrap --replicates 2", "lrtest --replicates 1"):
            rows = rows_of(self.run_command(f"{command} =1+1 --format csv").stdout)
            self.assertEqual(rows[0]["file"], "'=1+1")

    def test_a_clade_with_its_own_rate_is_named(self):
        young = [f"Rattus_sp{letter}" for letter in "abcdefghijklmnopqrst"]
        old = [name.replace("Rattus", "Rattulus") for name in young]
        hostile = [f"<u>&{name}" for name in young]
        for burst, rest, lines in [
            (young, old, ["The genus", "Rattus"]),
            (young, [*old, "Rattus rattus"], ["A clade within the genus", "Rattus"]),
            (
                [*young[:-1], "Mus_minor"],
                old,
                ["The clade spanned by", "Rattus spa", "and", "Mus minor"],
            ),
            (
                young,
                [f"{name}x" for name in young],
                ["The clade spanned by", "Rattus spa", "and", "Rattus spk"],
            ),
            (hostile, old, ["The clade spanned by", "<u>&Rattus spa", "and", "<u>&Rattus spk"]),
        ]:
            with self.subTest(name=lines):
                Path("burst.nwk").write_text(with_burst(burst, rest))
                self.run_command("report burst.nwk --model bd -o page.html --figures figures")
                row = rows_of(self.run_command("compare burst.nwk --model bd --format csv").stdout)[
                    0
                ]
                rate = f"splits at {float(row['shift_ratio']):.1f} times the rate"
                tag = "|".join([*lines, "(20 tips)", rate])
                self.assertIn(tag, "|".join(texts_of("figures/1-tree.svg")))
                page = Page("page.html")
                self.assertIn(f"{' '.join(lines)} has 20 tips. It {rate}", page.text)
                self.assertIn(f"these two tips: {row['shift_clade']}.", page.text)
                self.assertNotIn("u", page.tags)
        self.run_command("report burst.nwk small.nwk --model bd -o page.html")
        self.assertTrue(any("has 20 tips" in row[-1] for row in Page("page.html").rows))
        self.run_command("report small.nwk --model bd -o page.html")
        self.assertNotIn("differs most", Page("page.html").text)

    def test_each_citation_has_a_reference_with_a_title_and_no_other_is_listed(self):
        for options, count in [("", 8), ("--exact --model bd --replicates 0", 1)]:
            page = self.run_command(f"report small.nwk {options}").stdout
            methods, listed = page.split("<h2>Methods</h2>")[1].split("<h2>References</h2>")
            references = re.findall(r"<li>(\S+) [^<]*\((\d{4})\) [^<]{20,}\. <i>.+</i>.*\d", listed)
            self.assertEqual(len(references), count)
            self.assertEqual(listed.count("<li>"), count)
            self.assertEqual(references, sorted(references))
            for author, year in references:
                self.assertRegex(methods, rf"{author}( et al\.| and \w+)? \(?{year}")

    def test_the_methods_name_only_what_gave_estimates(self):
        def methods_of(options):
            page = self.run_command(f"report small.nwk {options}").stdout
            return page.split("<h2>Methods</h2>")[1]

        usual = methods_of("--model bd,pbd")
        self.assertIn("distributions came from neural networks", usual)
        self.assertNotIn("no estimates", usual)
        self.assertNotIn("importance sampling", usual)
        sparse = methods_of("--model bd,pbd --sampling 0.05")  # The networks refuse it.
        self.assertIn("We obtained no estimates under pbd.", sparse)
        self.assertIn("importance sampling", sparse)
        self.assertNotIn("came from neural networks", sparse)
        self.assertNotIn("classifier", sparse)

    def test_a_panel_names_the_check_that_rejects_its_model(self):
        tree = Path(__file__).resolve().parents[2] / "examples" / "shifted.nwk"
        Path("shifted.nwk").write_bytes(tree.read_bytes())
        self.run_command("report shifted.nwk --model bd -o page.html --figures figures")
        self.assertIn("bd (rejected): shape p = 0.001", texts_of("figures/1-lineages.svg"))

    def test_a_sample_is_pooled_and_other_trees_get_a_section_each(self):
        Path("sample.nwk").write_text(SMALL * 12)
        self.run_command("report sample.nwk --model bd -o page.html")
        self.assertIn("The result is pooled over 11 trees", Page("page.html").text)
        self.assertNotIn("details", Page("page.html").tags)
        self.run_command("report sample.nwk --model bd --no-pool --burnin 9 -o page.html")
        self.assertEqual(Page("page.html").tags.count("details"), 3)
        self.run_command(
            "simulate --model ddd --at lambda=5,mu=0,K=6 --count 2 --seed 1 -o full.nwk"
        )
        Path("fossil.nwk").write_text("((A:1,B:2):1,C:2);")
        self.run_command("report full.nwk fossil.nwk --model bd -o page.html --figures figures", 1)
        self.assertEqual(Page("page.html").tags.count("details"), 3)
        self.assertIn("The tree is not ultrametric", Page("page.html").text)
        # These full clades reject bd, and the sharp slowdown of `shifts` fits them.
        sections = [f"{tree}-{name}" for tree in (1, 2) for name in [*FIGURES, "shifts"]]
        self.assert_figures("figures", [*sections, "overview-models", "overview-rates"])

    def test_a_mistake_costs_no_earlier_page(self):
        Path("page.html").write_text("earlier")
        self.run_command("report small.nwk --drop Typo -o page.html", 1)
        self.run_command("report absent.nwk -o page.html", 1)
        self.run_command("report small.nwk -o page.html --figures small.nwk", 1)
        self.run_command("report small.nwk -o page.html --format csv", 2)
        self.assertEqual(Path("page.html").read_text(), "earlier")
        self.assertEqual(Path("small.nwk").read_text(), SMALL)

    def test_evaluate_train_and_bootstrap_draw_their_figures(self):
        self.run_command("simulate --model bd --count 60 --seed 1 -o many.nwk --truth many.tsv")
        self.run_command("evaluate many.nwk --truth many.tsv --figures errors")
        self.assert_figures("errors", ["bd-errors-by-truth", "bd-errors-by-size", "bd-coverage"])
        points = ElementTree.parse("errors/bd-errors-by-size.svg").iter(SVG + "circle")
        self.assertEqual(len(list(points)), 2 * 60)
        self.run_command(
            "train --model mixed --count 200 --epochs 2 --width 8 -o net --figures loss"
        )
        self.assert_figures("loss", ["losses"])
        self.assertIn("validation", texts_of("loss/losses.svg"))
        self.run_command(
            "bootstrap small.nwk --replicates 9 --figures spread --replicates-out r.csv"
        )
        self.assert_figures("spread", ["bootstrap-1-bd", "bootstrap-1-ddd"])
        self.assertEqual(len(rows_of(Path("r.csv").read_text())), 9 * (4 + 6))


class Tables(CommandCase):
    def test_people_are_told_when_models_are_not_distinguished(self):
        shown = re.sub(r"\s+", " ", self.run_command("compare small.nwk").stdout)
        self.assertIn("cannot tell the models apart", shown)

    def test_people_are_told_once_what_each_parameter_and_assumption_means(self):
        line = "estimate small.nwk small.nwk --model bd,tdbd,ddd,pbd"
        shown = " ".join(self.run_command(line).stdout.split())
        for row in rows_of(self.run_command(f"{line} --format csv").stdout):
            self.assertIn(f". {row['parameter']} is ", shown)
            self.assertEqual(shown.count(f"Under {row['model']}, "), 1)
        for words in ("mu is the extinction rate.", "starts at the crown", "The results allow for"):
            self.assertEqual(shown.count(words), 1)
        line = "estimate small.nwk --model ddd --method mle --dependence extinction-linear"
        shown = " ".join(self.run_command(line).stdout.split())
        self.assertIn("Under ddd, extinction rises linearly", shown)
        self.assertIn("Recent splits are taken to be complete", shown)

    def test_a_rejected_shape_gives_the_command_to_run_next(self):
        def words_of(line):
            verdict = rows_of(self.run_command(line.replace(" ", " --format csv ", 1)).stdout)[0][
                "verdict"
            ]
            return shlex.split(verdict.split(" in a terminal: ")[1])

        tree = (ROOT / "examples" / "shifted.nwk").read_text()
        file = "it's $(a) tree; ok.nwk"
        Path(file).write_text(tree * 2)
        Path("counts.csv").write_text("tree,species\n1,90\n2,95\n")
        for command, options in [
            ("estimate", ""),
            ("estimate", "--species 90:99 --drop Fast_1,Fast_2 --burnin 0 --pool --unit 'M yr'"),
            ("compare", "--sampling 0.9 --tolerance 0.01"),
            ("compare", "--species counts.csv"),
        ]:
            line = f"{command} {shlex.quote(file)} --model bd {options}"
            self.assertEqual(words_of(line), ["phylonn", "shifts", file, *shlex.split(options)])
        Path("-a.nwk").write_text(tree)
        self.assertEqual(
            words_of("compare --species 90 -- -a.nwk")[2:], ["./-a.nwk", "--species", "90"]
        )
        long = f"{'a  b' * 30}.nwk"
        Path(long).write_text(tree)
        self.assertIn(
            f"\n    phylonn shifts '{long}'\n", self.run_command(f"compare '{long}'").stdout
        )

    def test_no_command_is_given_for_a_tree_that_fits_or_a_name_that_cannot_be_printed(self):
        self.assertNotIn("shifts", self.run_command("compare small.nwk").stdout)
        Path("a\nb.nwk").write_bytes((ROOT / "examples" / "shifted.nwk").read_bytes())
        verdict = rows_of(self.run_command("compare 'a\nb.nwk' --format csv").stdout)[0]["verdict"]
        self.assertTrue(verdict.endswith("shifts, which lets rates differ between lineages."))

    def test_a_range_of_species_is_written_with_a_colon_or_a_hyphen(self):
        shown = [
            self.run_command(f"estimate small.nwk --species 8{mark}20").stdout for mark in ":-"
        ]
        self.assertEqual(*shown)
        self.assertIn("from 8 to 20 species", shown[0])
        self.run_command("estimate small.nwk --species 20:8", 2)
        self.run_command("lrtest small.nwk --species 8:20", 2)

    def test_a_pipe_takes_a_burnin_in_trees_but_not_a_share(self):
        done = self.run_command("check - --burnin 2 --format csv", stdin=SMALL * 3)
        self.assertEqual([row["tree"] for row in rows_of(done.stdout)], ["3"])
        done = self.run_command("check - --burnin 0.5", 1, stdin=SMALL * 3)
        self.assertIn("as a number of trees", done.stderr)

    def test_a_refused_sample_does_not_cost_the_others_their_rows(self):
        Path("good.nwk").write_text(SMALL * 2)
        Path("mixed.nwk").write_text(SMALL + SMALL.replace("A", "Z"))
        Path("rows.csv").write_text("earlier")
        done = self.run_command("estimate good.nwk mixed.nwk --pool --model bd -o rows.csv", 1)
        self.assertIn("mixed.nwk: trees 1 and 2 have different tips", done.stderr)
        self.assertEqual(len(rows_of(Path("rows.csv").read_text())), 8)


class Studies(CommandCase):
    def study(self, line):
        return rows_of(self.run_command(f"reproduce {line} --scale 0.001 --format csv").stdout)

    def test_a_study_goes_on_from_its_finished_steps(self):
        line = "accuracy --model bd --architecture ltt"
        rows = self.study(line)
        methods = ["bundled-ltt", "ltt", "mle-best", "mle-typical", "mle"]
        self.assertEqual(list(dict.fromkeys(row["method"] for row in rows)), methods)
        self.assertLess(float(rows[0]["value"]), 0.15)
        steps = sorted(Path("phylonn-studies").glob("*/*.gz"))
        before = {path: path.stat().st_ino for path in Path("phylonn-studies").glob("*/*")}
        steps[0].unlink()
        steps[1].write_bytes(steps[1].read_bytes()[:30])
        self.assertEqual(self.study(line), rows)
        for path in before.keys() - set(steps[:2]):
            self.assertEqual(path.stat().st_ino, before[path])

    def test_size_correlates_with_speciation(self):
        rows = self.study("correlations --model bd")
        self.assertEqual(len(rows), 54 * 2)
        lineages = next(row for row in rows if row["group"] == "number_of_lineages")
        self.assertGreater(float(lineages["value"]), 0.2)

    def test_real_trees_come_from_a_folder(self):
        Path("trees").mkdir()
        Path("trees/README.md").write_text("Not (a tree).")
        Path("trees/small.nwk").write_text(SMALL)
        self.run_command("simulate --model ddd --at lambda=2,mu=0,K=30 --seed 1 -o trees/full.nwk")
        rows = self.study("empirical trees --model ddd")
        self.assertEqual({row["group"] for row in rows}, {"full.nwk", "small.nwk"})
        fit = next(row for row in rows if (row["method"], row["parameter"]) == ("mle", "K"))
        self.assertAlmostEqual(float(fit["value"]), 30, delta=1)
        self.assertEqual(rows[-1]["measure"], "left_out")
        Path("trees/notes.txt").write_text("Not a tree.")
        done = self.run_command("reproduce empirical trees --scale 0.001 --model ddd", 1)
        self.assertIn("notes.txt is unusable", done.stderr)

    def test_wrong_usage_is_refused_before_any_work(self):
        for line in ("", "nothing", "empirical", "robustness --model bd", "unseen --scale 2"):
            self.run_command(f"reproduce {line}", 2)
        self.assertFalse(Path("phylonn-studies").exists())


if __name__ == "__main__":
    unittest.main()
