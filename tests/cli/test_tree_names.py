"""No name, count or truth goes to the wrong tree, and results say what they assume."""

import random
import re
import shutil
import unittest
from pathlib import Path

from command_case import PITFALLS, SMALL, CommandCase, rows_of

NAMES = ["cats", "dogs", "bears"]
ASSUMPTIONS = ["condition", "dependence", "start", "density"]
AT = "--at lambda=0.3,mu=0.1"


def random_tree(rng, tips):
    """Give a dated tree whose subclades are runs of `tips`, as simulators number them."""
    parts, age = [(name, 0) for name in tips], 0
    while len(parts) > 1:
        age += rng.expovariate(len(parts))
        i = rng.randrange(len(parts) - 1)
        pair = ",".join(f"{text}:{age - below}" for text, below in parts[i : i + 2])
        parts[i : i + 2] = [(f"({pair})", age)]
    return parts[0][0] + ";\n"


def stretched(tree, factor):
    return re.sub(r":([^,)]+)", lambda length: f":{float(length[1]) * factor}", tree)


class Case(CommandCase):
    def setUp(self):
        super().setUp()
        for name in ("named.nex", "Felidae.nwk", "rtable.txt", "sp.nwk", "mix.nwk"):
            shutil.copy(PITFALLS / name, name)

    def rows(self, line, **options):
        return rows_of(self.run_command(f"{line} --format csv", **options).stdout)

    def counts(self, trees, table, **options):
        Path("counts.txt").write_text(table)
        rows = self.rows(f"loglik {trees} --model bd {AT} --species counts.txt", **options)
        return [row["species"] for row in rows]

    def refusal(self, trees, table):
        Path("counts.txt").write_text(table)
        done = self.run_command(f"estimate {trees} --species counts.txt", status=1)
        return done.stderr


class Names(Case):
    def test_every_result_has_the_name(self):
        lines = [
            "check {}",
            "stats {} --only gamma",
            "estimate {} --model bd",
            "estimate {} --model bd --species 30:40",
            "estimate {} --model bd --samples 2 --samples-out second.csv",
            "loglik {} --model bd " + AT,
            "compare {} --model bd --replicates 0",
            "bootstrap {} --model bd --replicates 2 --seed 1 --replicates-out second.csv",
            "lrtest {} --replicates 1 --seed 1 --no-power --replicates-out second.csv",
            "treedist {0} {0}",
            "date {} --age 1 --rooted --table second.csv -o dated.nwk",
        ]
        for line in lines:
            for file, names in (("named.nex", NAMES), ("small.nwk", ["NA"])):
                with self.subTest(line=line, file=file):
                    tables = [self.rows(line.format(file))] if "date" not in line else []
                    if "second.csv" in line:
                        self.rows(line.format(file))
                        tables.append(rows_of(Path("second.csv").read_text()))
                    for rows in tables:
                        self.assertIn(list(rows[0])[-1], ("name", "recent", "unit"))
                        found = {(int(row["tree"]), row["name"]) for row in rows}
                        self.assertEqual(found, set(enumerate(names, 1)))

    def test_a_sample_has_a_name_only_if_its_trees_share_it(self):
        for names, expected in ((["a", "a"], "a"), (["a", "b"], "NA")):
            trees = "".join(f"tree {name} = {SMALL}" for name in names)
            Path("two.nex").write_text(f"#NEXUS\nbegin trees;\n{trees}end;\n")
            self.assertEqual(self.rows("estimate two.nex --pool --model bd")[0]["name"], expected)

    def test_people_are_shown_the_name(self):
        self.assertIn("tree 2 (dogs): 12 tips", self.run_command("estimate named.nex").stdout)
        self.assertRegex(self.run_command("check named.nex").stdout, r"name +note\n.* ok +cats\n")
        self.assertNotIn("name", self.run_command("check small.nwk").stdout)
        self.assertRegex(self.run_command("stats named.nex --only gamma").stdout, "name +bears")
        self.assertNotIn("name", self.run_command("stats small.nwk --only gamma").stdout)
        Path("bad.nex").write_text("#NEXUS\nbegin trees;\ntree odd = ((A:1,B:3):1,C:9);\nend;\n")
        self.assertIn(
            "tree 1 (odd): the tree is not", self.run_command("check bad.nex", status=1).stderr
        )

    def test_pages_and_figures_show_the_name_as_text(self):
        Path("odd.nex").write_text(f"#NEXUS\nbegin trees;\ntree '<b>&' = {SMALL}end;\n")
        page = self.run_command("report odd.nex --replicates 0 --figures out").stdout
        self.assertIn("<h1>odd.nex (&#60;b&#62;&#38;)", page)
        self.run_command("bootstrap odd.nex --model bd --replicates 2 --figures out")
        for figure in ("1-tree", "bootstrap-1-bd"):
            self.assertIn("<desc>&#60;b&#62;&#38;: ", Path(f"out/{figure}.svg").read_text())

    def test_references_are_paired_by_name(self):
        lines = Path("named.nex").read_text().splitlines()
        Path("turned.nex").write_text("\n".join([*lines[:2], *lines[4:1:-1], "end;"]))
        rows = self.rows("treedist named.nex turned.nex")
        self.assertEqual(
            [(row["name"], row["rf"]) for row in rows], [(n, "0") for n in NAMES[::-1]]
        )


class Counts(Case):
    TABLE = "name,species\nbears,100\ncats,20\ndogs,50\n"

    def test_counts_go_by_name(self):
        self.assertEqual(self.counts("named.nex", self.TABLE), ["20", "50", "100"])
        self.assertEqual(self.counts("named.nex --burnin 1", self.TABLE), ["50", "100"])
        piped = self.counts("-", self.TABLE, stdin=Path("named.nex").read_text())
        self.assertEqual(piped, ["20", "50", "100"])
        several = self.counts(
            "small.nwk named.nex Felidae.nwk", self.TABLE + "small,9\nFelidae.nwk,41"
        )
        self.assertEqual(several, ["9", "20", "50", "100", "41"])
        within = "file,name,species\n" + "".join(f"named.nex,{r}\n" for r in self.TABLE.split()[1:])
        self.assertEqual(self.counts("named.nex", within), ["20", "50", "100"])

    def test_names_that_do_not_pair_off_are_an_error(self):
        message = self.refusal("named.nex", self.TABLE.replace("cats", "bats"))
        self.assertIn("line 3: no tree or file is named 'bats'", message)
        self.assertIn("named 'owls'", self.refusal("named.nex", self.TABLE + "owls,7\n"))
        self.assertIn("no row named 'dogs'", self.refusal("named.nex", self.TABLE[:-8]))
        self.assertIn("no names of their own", self.refusal("sp.nwk", "name,species\na,20\nb,30\n"))
        stale = "tree,name,species\n1,bears,100\n2,dogs,50\n3,cats,20\n"
        self.assertIn(
            "calls tree 1 'bears', but that tree is 'cats'", self.refusal("named.nex", stale)
        )

    def test_a_row_that_names_a_tree_serves_no_other(self):
        for name in ("bears", "Bears"):
            table = f"file,name,species\nnamed.nex,{name},100\n"
            message = self.refusal("named.nex", table)
            self.assertIn("no row named 'cats'", message)
            self.assertIn("no row named 'dogs'", message)
            self.assertEqual(self.counts("named.nex", table + "named.nex,,30"), ["30", "30", "100"])
        misspelt = table + "named.nex,dgos,50\nnamed.nex,cats,50\n"
        message = self.refusal("named.nex", misspelt)
        self.assertIn("line 3: no tree is named 'dgos', and no row is named 'dogs'", message)
        stale = "tree,name,species\n1,Bears,100\n2,Cats,20\n3,Ursidae,50\n"
        message = self.refusal("named.nex", stale)
        self.assertIn("calls tree 1 'Bears', but that tree is 'cats'", message)
        self.assertIn("calls tree 2 'Cats', but that tree is 'dogs'", message)

    def test_each_file_shows_whether_the_names_are_its_own(self):
        Path("other.nwk").write_text(f"x{SMALL}y{SMALL}")
        table = "file,name,species\nother.nwk,bears,9\nnamed.nex,bears,100\nnamed.nex,,30\n"
        counts = self.counts("named.nex other.nwk", table)
        self.assertEqual(counts, ["30", "30", "100", "9", "9"])

    def test_letter_case_counts_only_where_it_tells_trees_apart(self):
        self.assertEqual(self.counts("named.nex", self.TABLE.title()), ["20", "50", "100"])
        Path("two.nwk").write_text(f"a{SMALL}A{SMALL}")
        self.assertEqual(self.counts("two.nwk", "name,species\nA,9\na,8\n"), ["8", "9"])
        self.assertIn("no row named 'a'", self.refusal("two.nwk", "name,species\nA,9\n"))

    def test_other_names_beside_a_key_are_ignored(self):
        by_tree = "tree,name,species\n1,Felidae,20\n2,Canidae,50\n3,Ursidae,100\n"
        self.assertEqual(self.counts("named.nex", by_tree), ["20", "50", "100"])
        by_file = "file,name,species\nnamed.nex,Carnivora,300\nother.nwk,Aves,9000\n"
        self.assertEqual(self.counts("named.nex", by_file), ["300"] * 3)

    def test_truth_goes_by_name_and_otherwise_in_order(self):
        def score(table):
            Path("truth.csv").write_text(table)
            done = self.run_command("evaluate named.nex --model bd --truth truth.csv --format csv")
            return rows_of(done.stdout)[0]["rmse"], done.stderr

        right, wrong = score("lambda\n0.1\n0.2\n0.9\n"), score("lambda\n0.9\n0.1\n0.2\n")
        self.assertNotEqual(right, wrong)
        self.assertEqual(score("name,lambda\nbears,0.9\ncats,0.1\ndogs,0.2\n"), right)
        self.assertEqual(score('"lambda"\n"bears" 0.9\n"cats" 0.1\n"dogs" 0.2\n'), right)
        self.assertEqual(score('"lambda"\n"7" 0.1\n"3" 0.2\n"5" 0.9\n'), right)
        error, remark = score("name,lambda\nx,0.1\ny,0.2\nz,0.9\n")
        self.assertEqual(error, right[0])
        self.assertIn("matched to the trees in order", remark)

    def test_a_dataset_takes_its_truth_by_name(self):
        Path("truth.txt").write_text('"speed" "size"\n"bears" 9 3\n"cats" 1 1\n"dogs" 2 2\n')
        self.run_command("dataset --trees named.nex --truth truth.txt --rates speed -o own.data")
        self.run_command("dataset own.data --export back.nwk --truth back.csv")
        rows = rows_of(Path("back.csv").read_text())
        self.assertEqual([row["size"] for row in rows], ["1", "2", "3"])

    def test_tables_as_r_writes_them(self):
        self.assertEqual(self.rows("estimate Felidae.nwk --species rtable.txt")[0]["species"], "41")
        tables = [
            '"species"\n"bears" 100\n"cats" 20\n"dogs" 50\n',
            "species\tage\nbears\t1e+02\t3.5\ncats\t20\t1\ndogs\t50\tNA\n",
            '"","species"\n"bears",100\n"cats",20\n"dogs",50\n',
            '"";"species";"age"\n"bears";100;3,5\n"cats";20;1\n"dogs";50;2\n',
            '"tree" "species"\n"1" 3 100\n"2" 1 20\n"3" 2 50\n',
            "tree,species\n1,3,100\n2,1,20\n3,2,50\n",
            "species\tnote\nbears\t100\ta\ncats\t20\tb\ndogs\t50\tc\n",
            '"x"\n"bears" 100\n"cats" 20\n"dogs" 50\n',
            '"","x"\n"bears",100\n"cats",20\n"dogs",50\n',
        ]
        for table in tables:
            with self.subTest(table=table):
                self.assertEqual(self.counts("named.nex", table), ["20", "50", "100"])


class Assumptions(Case):
    def stated(self, line):
        rows = self.rows(line)
        return {row["model"]: " ".join(row[name] for name in ASSUMPTIONS) for row in rows}

    def test_columns_state_them(self):
        file = PITFALLS / "options-not-echoed.nwk"
        fit = f"{file} --model bd --method mle --species 8 --condition none"
        self.assertEqual(self.stated(f"estimate {fit}"), {"bd": "none NA crown times"})
        self.assertEqual(
            self.stated(f"bootstrap {fit} --replicates 2"), {"bd": "none NA crown times"}
        )
        usual = {"bd": "survival NA crown NA", "ddd": "survival speciation-linear crown NA"}
        self.assertEqual(self.stated("estimate small.nwk"), usual)
        self.assertEqual(self.stated("compare small.nwk --model bd,ddd --replicates 0"), usual)
        Path("stem.nwk").write_text(SMALL.replace(";", ":1;"))
        form = "--condition SIZE --dependence speciation-power --start stem --density tree"
        stated = self.stated(f"loglik stem.nwk --model ddd {AT},K=20 {form}")
        self.assertEqual(stated, {"ddd": "size speciation-power stem tree"})
        stated = self.stated("lrtest small.nwk --replicates 1 --dependence speciation-power")
        self.assertEqual(stated, {"ddd": "survival speciation-power crown times"})
        Path("truth.csv").write_text("lambda\n0.2\n")
        stated = self.stated(f"evaluate {fit} --truth truth.csv")
        self.assertEqual(stated, {"bd": "none NA crown times"})

    def test_people_are_told_once(self):
        text = self.run_command(f"loglik named.nex --model bd {AT} --condition size").stdout
        for words in ("at the crown", "and its size as given", "of the ages of the splits"):
            self.assertEqual(" ".join(text.split()).count(words), 1)
        page = self.run_command("report small.nwk --replicates 0").stdout
        self.assertIn("the survival of both crown lineages", page)
        self.assertIn("dependence on diversity is called <i>speciation-linear</i>", page)


class Pooling(Case):
    def sections(self, trees, options=""):
        """Give the page on these trees, and its number of sections."""
        Path("trees.nwk").write_text("".join(trees))
        page = self.run_command(f"report trees.nwk --model bd --replicates 0 {options}").stdout
        return page, page.count("<h2>Estimates</h2>")

    def test_two_clades_with_the_same_placeholders_get_two_sections(self):
        page, count = self.sections(Path("sp.nwk").read_text())
        self.assertEqual(count, 2)
        self.assertIn("those names look like placeholders", page)
        self.assertEqual(self.sections(Path("sp.nwk").read_text(), "--pool")[1], 1)

    def test_a_sample_stays_one_where_its_clade_has_other_tips_in_some_trees(self):
        usual = "(((Homo:1,Pan:1):1,Gorilla:2):2,(Macaca:3,Papio:3):1);\n"
        odd = "(((Homo:1,Pan:1):1,Macaca:2):2,(Gorilla:3,Papio:3):1);\n"
        page, count = self.sections([odd] + [usual] * 29, "--clade Homo,Gorilla")
        self.assertEqual(count, 1)
        self.assertIn("pooled over 27 trees", page)
        for trees in ([usual] * 15 + [odd] + [usual] * 14, [usual] * 29 + [odd]):
            Path("trees.nwk").write_text("".join(trees))
            done = self.run_command("report trees.nwk --clade Homo,Gorilla", status=1)
            self.assertIn("name more of that clade's tips", done.stderr)
            self.assertNotIn("<h2>Estimates</h2>", done.stdout)

    def test_an_unknown_tip_is_told_the_name_that_contains_it(self):
        Path("apes.nwk").write_text("((Homo_sapiens:1,Pan:1):1,(Macaca:1,Papio:1):1);")
        done = self.run_command("check apes.nwk --drop Homo", status=1)
        self.assertIn("such as 'Homo_sapiens'", done.stderr)

    def test_a_collection_gets_a_section_for_each_tree(self):
        page, count = self.sections(Path("mix.nwk").read_text())
        self.assertEqual(count, 12)
        self.assertIn("holds trees with different tips", page)

    def test_unrelated_trees_are_not_pooled_however_their_tips_are_called(self):
        rng = random.Random(1)
        for pattern in ("t{}", "Species_{:02}", "{}", "taxon_{1}"):
            for shuffles in (False, True):
                tips = [pattern.replace("{1}", chr(65 + i)).format(i + 1) for i in range(12)]
                orders = [rng.sample(tips, 12) if shuffles else tips for _ in range(6)]
                with self.subTest(pattern=pattern, shuffles=shuffles):
                    self.assertEqual(self.sections(random_tree(rng, o) for o in orders)[1], 6)

    def test_names_that_differ_in_their_digits_are_placeholders(self):
        rng = random.Random(4)
        for pattern in ("{0}_species", "sp{0}_extant", "Genus{1}_species{0}"):
            tips = [pattern.format(i, i % 3) for i in range(6)]
            with self.subTest(pattern=pattern):
                trees = [random_tree(rng, rng.sample(tips, 6)) for _ in range(4)]
                self.assertEqual(self.sections(trees)[1], 4)

    def test_real_names_do_not_pool_trees_that_are_plainly_unlike(self):
        rng = random.Random(5)
        tips = [f"Aus_{letter * 4}" for letter in "abcdefghijklmnopqrst"]
        trees = [random_tree(rng, rng.sample(tips, 20)) for _ in range(12)]
        self.assertEqual(self.sections(trees)[1], 12)
        self.assertEqual(self.sections([trees[0], stretched(trees[0], 100)])[1], 2)
        self.assertEqual(self.sections([trees[0], stretched(trees[0], 3)])[1], 1)
        # One subclade in common is enough, though the rest of each tree is at random.
        orders = [rng.sample(tips[1:], 19) for _ in range(12)]
        weak = [random_tree(rng, ["(Bus_bus:1e-3,Cus_cus:1e-3)", *order]) for order in orders]
        self.assertEqual(self.sections(weak, "--tolerance 0.01")[1], 1)

    def test_no_tree_of_a_long_simulation_is_lost(self):
        rng = random.Random(2)
        trees = [random_tree(rng, [f"t{i}" for i in range(6)]) for _ in range(260)]
        page = self.sections(trees)[0]
        self.assertIn("<h1>260 trees", page)
        self.assertNotIn("different tips", page)

    def test_a_sample_is_pooled_even_with_placeholders(self):
        tree = Path("sp.nwk").read_text().splitlines(keepends=True)[0]
        page, count = self.sections(stretched(tree, 1 + i / 50) for i in range(20))
        self.assertEqual(count, 1)
        self.assertIn("look like a sample of one clade", page)
        self.assertIn("The result is pooled over 18 trees", page)

    def test_a_weakly_supported_sample_is_pooled(self):
        self.run_command("evolve --model jc --taxa 12 --sites 20 --seed 1 -o short.fa")
        self.run_command("infer short.fa --samples 30 --samples-out samples.nwk")
        self.assertEqual(self.sections(self.run_command("date samples.nwk --age 5").stdout)[1], 1)

    def test_trees_of_the_same_species_are_pooled_whatever_their_shapes(self):
        rng = random.Random(3)
        tips = [f"Panthera_{name}" for name in ("leo", "onca", "pardus", "tigris", "uncia")]
        self.assertEqual(
            self.sections(random_tree(rng, rng.sample(tips, 5)) for _ in range(9))[1], 1
        )

    def test_samples_that_follow_one_another_are_pooled_apart(self):
        lines = Path("mix.nwk").read_text().splitlines(keepends=True)
        trees = [stretched(lines[0], 1 + i / 9000) for i in range(2500)] + [lines[2]] * 20
        page, count = self.sections([*trees, lines[3]])
        self.assertEqual(count, 3)
        self.assertIn("trees.nwk, trees 1 to 2500", page)
        self.assertIn(
            "18 trees, whose crown age is 20; the sample is trees 2501 to",
            page,
        )
        self.assertIn("trees.nwk, tree 2521", page)


if __name__ == "__main__":
    unittest.main()
