"""Tree files that are easily misread, and trees that need repair."""

import gzip
import shutil
import textwrap
import unittest
from pathlib import Path

from command_case import PITFALLS, CommandCase, rows_of

EIGHT = "(((Ara:4,Bru:4):6,(Cex:7,Dov:7):3):10,((Eli:9,Fum:9):6,(Gor:12,Hap:12):3):5);"
PLAIN = "((A:1,B:1):2,(C:2,D:2):1);"
OTHER = "((A:0.1,B:0.1):0.2,(C:0.2,D:0.2):0.1);"


class TreeCase(CommandCase):
    def setUp(self):
        super().setUp()
        shutil.copytree(PITFALLS, ".", dirs_exist_ok=True)
        Path("eight.nwk").write_text(EIGHT)

    def rows(self, line, status=0):
        return rows_of(self.run_command(line + " --format csv", status).stdout)

    def checked(self, text, options="", status=0):
        Path("given").write_bytes(text.encode())
        return self.rows(f"check given {options}", status)

    def refusal(self, text, options=""):
        return self.checked(text, options, 1)[0]["note"]

    def assert_size(self, row, tips, crown_age, total_length):
        self.assertEqual(int(row["tips"]), tips, row)
        self.assertAlmostEqual(float(row["crown_age"]), crown_age, 9)
        self.assertAlmostEqual(float(row["total_length"]), total_length, 9)

    def assert_plain(self, text, options=""):
        (row,) = self.checked(text, options)
        self.assert_size(row, 4, 3, 9)
        self.assertEqual((row["status"], row["note"]), ("ok", ""))

    def assert_same_results(self, one, other):
        """Two commands' tables agree, but for where the trees came from and the notes."""
        tables = [self.rows(one), self.rows(other)]
        self.assertEqual(len(tables[0]), len(tables[1]))
        for got, want in zip(*tables, strict=True):
            for column in want.keys() - {"file", "name", "note"}:
                try:
                    number = float(want[column])
                except ValueError:
                    self.assertEqual(got[column], want[column], column)
                else:
                    self.assertAlmostEqual(float(got[column]), number, delta=1e-6 * abs(number))


class ClockRates(TreeCase):
    def test_each_tree_is_divided_by_its_own_rate(self):
        rows = self.rows("check clockrate.t")
        self.assertEqual(len(rows), 3)
        for row in rows:
            self.assert_size(row, 8, 20, 97)
            self.assertIn("clockrate", row["note"])
        line = "estimate clockrate.t --pool --burnin 0 --model bd --species 8 --recent none"
        pooled = self.rows(line)[0]
        self.assertAlmostEqual(float(pooled["estimate"]), 0.0671, 3)
        self.assertIn("clockrate", pooled["note"])

    def test_the_rate_is_found_in_relaxed_clocks_and_outside_nexus(self):
        relaxed = OTHER.replace(":0.1", ":1.0e-001[&B IgrBrlens 7.0e-001]")
        for text in (
            f"#NEXUS\nbegin trees;\ntree gen.0 [&B Igr] = [&R] [&clockrate=1.0e-001] {relaxed}",
            f"#NEXUS\nbegin trees;\ntree 'a (b)' =\n[&clockrate = 0.1]\n{OTHER}\nend;",
            f"   tree gen.0 = [&R] [&clockrate=0.1] {OTHER}\n",
            f"[&R] [&clockrate=0.1] {OTHER}\n",
        ):
            self.assert_size(self.checked(text)[0], 4, 3, 9)

    def test_the_comment_may_be_wrapped_anywhere(self):
        comment = "[&clockrate=1.0e-01]"
        for cut in range(1, len(comment)):
            wrapped = f"{comment[:cut]}\r\n{comment[cut:]} {OTHER}"
            for text in (wrapped, f"#NEXUS\nbegin trees;\ntree gen.0 = [&R] {wrapped}\nend;"):
                self.assert_size(self.checked(text)[0], 4, 3, 9)

    def test_trees_that_are_in_time_are_left_alone(self):
        summary = PLAIN.replace("A:1", "A[&prob=1,age_mean=0]:1[&length_mean=0.1,clockrate=0.1]")
        self.assert_plain(f"#NEXUS\nbegin trees;\ntree con_50_majrule = [&R] {summary}\nend;")
        self.assert_plain(f"#NEXUS\nbegin trees;\ntree STATE_0 [&clockRate=0.1] = {PLAIN}\nend;")
        self.assert_size(self.checked(f"[&clockrate=0.1] {OTHER}\n{PLAIN}")[1], 4, 3, 9)

    def test_a_rate_that_is_no_rate_is_refused(self):
        for rate in ("0", "-1", "nan", "1e999"):
            self.assertIn("clockrate", self.refusal(f"[&clockrate={rate}] {OTHER}"))

    def test_a_consensus_is_in_time_and_dating_gives_the_rates_back(self):
        done = self.run_command("consensus clockrate.t")
        self.assertIn("Ara:4,", done.stdout)
        self.assertEqual(done.stderr.count("clockrate, to turn them into times"), 1)
        self.run_command("date clockrate.t --age 20 --rooted -o dated.nwk --table rates.csv")
        rates = [round(float(row["rate"]), 9) for row in rows_of(Path("rates.csv").read_text())]
        self.assertEqual(rates, [0.002, 0.004, 0.003])


class TreeColumns(TreeCase):
    def test_two_columns_are_refused_by_name(self):
        for command in ("check", "estimate --pool --model bd", "consensus"):
            done = self.run_command(f"{command} two-tree-columns.trees", 1)
            self.assertIn("'phylogram' and 'timetree'", done.stdout + done.stderr)
            self.assertIn("--tree-column", done.stdout + done.stderr)
        (row,) = self.rows("check two-tree-columns.trees --tree-column Posterior", 1)
        self.assertIn("'Posterior'; the trees are in the columns 'phylogram' and", row["note"])

    def test_the_chosen_column_gives_a_tree_for_each_row(self):
        for column, age in (("timetree", "20"), ("PHYLOGRAM", "0.2"), ("4", "20")):
            rows = self.rows(f"check two-tree-columns.trees --tree-column {column}")
            self.assertEqual([row["crown_age"] for row in rows], [age] * 3)
        line = "estimate two-tree-columns.trees --tree-column timetree --pool --model bd"
        pooled = self.rows(line + " --burnin 0 --species 8 --recent none")[0]
        self.assertAlmostEqual(float(pooled["estimate"]), 0.0671, 3)
        self.assertIn("pooled over 3 trees", pooled["note"])

    def test_burn_in_thinning_and_shards_count_rows(self):
        lines = [f"{i}\t{OTHER}\t((A:1,B:1):{i},C:{i + 1});\n" for i in range(1, 11)]
        Path("t.gz").write_bytes(gzip.compress(("n\tgenes\tpsi\n" + "".join(lines)).encode()))
        for options, kept in (("--burnin 0.5 --thin 2", [6, 8, 10]), ("--burnin 8", [9, 10])):
            rows = self.rows(f"check t.gz --tree-column psi {options}")
            self.assertEqual([int(row["tree"]) for row in rows], kept)
            self.assertEqual([float(row["crown_age"]) - 1 for row in rows], kept)
        shard = self.run_command("stats t.gz --tree-column psi --shard 2/2 --format csv").stdout
        trees = [line.split(",")[1] for line in shard.splitlines() if line.startswith("t.gz,")]
        self.assertEqual(trees, ["6", "7", "8", "9", "10"])

    def test_a_trace_is_known_however_it_was_saved(self):
        for text in (
            f"\ufeffA run\r\n\r\nn\tgenes\tpsi\tlast\r\n0\t{OTHER}\t[&R]{PLAIN}\t7\r\n",
            f"genes\tpsi\n{OTHER}\t{PLAIN}\n",
            f"n\tgenes\tpsi\n0\t{OTHER[:-1]}\t{PLAIN[:-1]}\n",
            f"n,genes,psi\n0,{OTHER},{PLAIN}\n",
            f"n  genes  psi\n0  {OTHER}  {PLAIN}\n",
            f'"n";"genes";"psi"\n0;"{OTHER}";"{PLAIN}"\n',
            f'"n" "genes" "psi"\n"1" 0 "{OTHER}" "{PLAIN}"\n',
        ):
            self.assertIn("columns 'genes' and 'psi'", self.refusal(text))
            self.assert_plain(text, "--tree-column psi")
        self.assertIn("columns 2 and 3", self.refusal(f"0\t{OTHER}\t{PLAIN}\n"))

    def test_rows_may_start_with_a_word_and_have_no_header(self):
        for gap in ("\t", ",", " "):
            text = "".join(f"g{i}{gap}{OTHER}{gap}{PLAIN}\n" for i in (1, 2))
            self.assertIn("columns 2 and 3", self.refusal(text))
            for column, age in ((2, "0.3"), (3, "3")):
                rows = self.checked(text, f"--tree-column {column}")
                self.assertEqual([row["crown_age"] for row in rows], [age] * 2)

    def test_a_chosen_column_makes_any_line_of_several_trees_a_row(self):
        self.assert_plain(f"{OTHER}\t{PLAIN}\n", "--tree-column 2")
        self.assert_plain(f"a {OTHER} b {PLAIN}\n", "--tree-column 4")
        self.assertIn("columns 1 and 2", self.refusal(f"{OTHER} {PLAIN}\n", "--tree-column psi"))
        self.assert_plain(PLAIN, "--tree-column psi")

    def test_a_row_that_is_cut_short_gives_no_tree_from_another_column(self):
        text = f"n\tgenes\tpsi\n0\t{OTHER}\t{PLAIN}\n1\t{OTHER}\n"
        rows = self.checked(text, "--tree-column psi", 1)
        self.assertEqual([row["status"] for row in rows], ["ok", "unusable"])

    def test_a_list_of_trees_on_one_line_is_no_trace(self):
        for text in (f"{PLAIN}\t{PLAIN}\n", f"My trees\nt1 {PLAIN} t2 {PLAIN}\n"):
            self.assertEqual(len(self.checked(text)), 2)
        self.assertEqual(len(self.checked(f"n\tpsi\n0\t{PLAIN}\n1\t{PLAIN}2\t{PLAIN}\n")), 3)


class JoinedTips(TreeCase):
    def test_they_give_the_answers_of_their_species(self):
        for command in (
            "estimate --model bd --model ddd --model pbd",
            "estimate --model bd --method mle",
            "loglik --model bd --at lambda=0.4,mu=0.1",
            "compare --seed 1 --replicates 20",
        ):
            self.assert_same_results(f"{command} odd_zero8.nwk", f"{command} odd_base.nwk")
        line = "estimate --model bd"
        self.assert_same_results(f"{line} zero-tips.nwk", f"{line} eight.nwk")
        self.assertIn("(Ara/Ara2, Gor/Gor2)", self.rows(f"{line} zero-tips.nwk")[0]["note"])

    def test_any_number_of_them_is_one_species(self):
        for copies in (
            "(Ara:0,b:0,c:0)",
            "((Ara:0,b:0):0,c:0)",
            "(Ara:0,((b:0):0,c:0.000000):0)",
            "((Ara:1e-9,b:1e-9):0,c:1e-9)",
        ):
            (row,) = self.checked(EIGHT.replace("Ara", copies))
            self.assertEqual((row["tips"], row["status"]), ("8", "repaired"))
            self.assertEqual(
                row["note"],
                "3 tips that split from one another at age 0 were counted as 1 species (Ara/b/c)",
            )
            line = "estimate --model pbd --model bd"
            self.assert_same_results(f"{line} given", f"{line} eight.nwk")

    def test_they_are_found_in_a_rounded_tree(self):
        (row,) = self.checked(EIGHT.replace("Ara:4", "(Ara:0.000001,b:0.000001):3.999"))
        self.assertEqual(row["tips"], "8")

    def test_a_least_length_joins_them_in_a_young_clade(self):
        (row,) = self.checked("(((A:1e-6,a:1e-6):0.999999,B:1):2,(C:2,D:2):1);")
        self.assertEqual(row["tips"], "4")
        self.assertIn("(A/a)", row["note"])
        (row,) = self.checked("(((A:1e-5,a:1e-5):0.99999,B:1):2,((C:1e-5,c:1e-5):1.99999,D:2):1);")
        self.assertEqual(row["tips"], "4")
        self.assertIn("(A/a, C/c)", row["note"])

    def test_a_least_length_that_splits_share_is_found_in_a_larger_tree(self):
        text = "(A:1e-5,a:1e-5):0.99999"
        for age in range(1, 70):
            other = "(B:1e-5,b:1e-5):0.99999" if age == 1 else f"t{age}:{1 + (age - 1) / 100}"
            text = f"({text},{other}):0.01"
        (row,) = self.checked(f"({text},Out:9):0;".replace("):0.01,Out", "):7.32,Out"))
        self.assertEqual(row["tips"], "71")
        self.assertIn("(A/a, B/b)", row["note"])

    def test_a_young_split_stays(self):
        (row,) = self.checked(EIGHT.replace("Ara:4", "(Ara:0.00001,b:0.00001):3.99999"))
        self.assertEqual((row["tips"], row["status"], row["note"]), ("9", "ok", ""))

    def test_too_few_species_may_be_left(self):
        self.assertIn("(A/B), which leaves only 2", self.refusal("((A:0,B:0):1,C:1);"))

    def test_they_make_the_training_data_of_their_species(self):
        Path("truth.csv").write_text("tree,lambda,mu\n1,0.4,0.1\n")
        trees = []
        for name in ("odd_zero8", "odd_base"):
            self.run_command(f"dataset --trees {name}.nwk --truth truth.csv -o {name}.data")
            trees.append(Path(f"{name}.data").read_bytes())
        self.assertEqual(trees[0], trees[1])

    def test_a_report_draws_one_tip_for_each_species(self):
        self.run_command("report zero-tips.nwk --model bd --replicates 0 -o page.html")
        page = Path("page.html").read_text()
        self.assertIn(">Ara<", page)
        self.assertNotIn(">Ara2<", page)

    def test_a_sample_may_join_them_in_some_trees_only(self):
        joined, apart = (EIGHT.replace("Ara:4", f"(Ara:{t},b:{t}):{4 - t}") for t in (0, 1))
        Path("sample.nwk").write_text("\n".join([joined, joined, joined, apart, joined]))
        line = "estimate sample.nwk --pool --burnin 0 --model bd --method exact --species 8:9"
        row = self.rows(line + " --recent none")[0]
        self.assertIn("pooled over 5 trees", row["note"])
        self.assertTrue(0.067 < float(row["estimate"]) < 0.085, row)

    def test_statistics_describe_the_tree_as_it_is(self):
        self.assertEqual(self.rows("stats zero-tips.nwk")[0]["number_of_lineages"], "10")


class RepeatedNames(TreeCase):
    def test_they_are_named(self):
        (row,) = self.rows("check duplicate-tips.nwk")
        self.assert_size(row, 8, 20, 97)
        self.assertIn("tips are called 'Ara',", row["note"])
        self.assertIn("'Ara'", self.rows("estimate duplicate-tips.nwk --model bd")[0]["note"])

    def test_many_are_counted_and_each_once(self):
        tips = ",".join(f"Genus_species_{i % 25}:1" for i in range(75))
        self.assertIn("'Genus_species_19' and 5 other names", self.checked(f"({tips});")[0]["note"])

    def test_absent_names_and_inner_labels_are_no_repeats(self):
        self.assert_plain("((:1,:1)A:2,('':2,'':2)A:1);")


class Dialects(TreeCase):
    def test_the_files_are_read(self):
        for name, size in {
            "wrapped-newick.nwk": (4, 3, 9.25),
            "second-colon.nwk": (5, 5, 16),
            "braces.nwk": (4, 3, 9),
            "bracket-in-name.nwk": (4, 3, 9),
            "mesq.nex": (4, 3, 9),
        }.items():
            (row,) = self.rows(f"check {name}")
            self.assert_size(row, *size)
            self.assertEqual((row["status"], row["note"]), ("ok", ""))

    def test_lines_may_be_wrapped_at_any_width(self):
        text = "(('Aralia alba':1.0e+00,Brunia nana:1.00):2.0,(Cercis:2,Dovea:2)0.95:1.0):0.25;"
        for width in range(2, len(text)):
            lines = textwrap.wrap(text, width, drop_whitespace=False, break_on_hyphens=False)
            cut = [text[i : i + width] for i in range(0, len(text), width)]
            wrapped = "\r\n".join(lines) + "\n" + "\n".join(cut)
            rows = self.checked(wrapped, "--clade 'Aralia alba,Brunia nana,Cercis,Dovea'")
            self.assertEqual([row["total_length"] for row in rows], ["9", "9"], wrapped)

    def test_a_missing_comma_between_lines_is_still_an_error(self):
        for tips in ("A:1\nB:1", "1:1\n2:1", "A\n  B:1"):
            self.assertIn("line 2", self.refusal(f"(({tips}):2,(C:2,D:2):1);"))

    def test_the_length_is_the_number_that_makes_the_tree_ultrametric(self):
        self.assert_plain("((A:1,B:1):95:2,(C:2,D:2):80:1);")
        self.assert_plain("((A:1,B:1):2:0.95,(C:2,D:2):1:0.8);")
        self.assert_plain("((A::1,B::1):0.9:2,(C::2,D::2):0.8:1);")
        self.assert_plain("((A:1::,B:1::1):2:95:1,(C:2:,D:2):1::1);")
        self.assertIn(")0.95:", self.run_command("date second-colon.nwk --age 5 --rooted").stdout)

    def test_other_trees_with_two_numbers_say_how_they_were_read(self):
        (row,) = self.checked("((A:0.1,B:0.3):98:0.2,(C:0.2,D:0.1):75:0.1);", status=1)
        self.assert_size(row, 4, 0.5, 1)
        self.assertIn("read as :support:length", row["note"])
        self.assertIn("second colon", self.refusal("((A:1,B:3):0.9:0.8,(C:2,D:1):0.7:0.9);"))

    def test_braces_and_annotations_are_passed_over(self):
        self.assert_plain("((A:1{0},B:1{1}):2{2},(C:2{3},D:2{4}):1{5}){6};")
        self.assert_plain(
            '{\n "tree": "((A:1{0},B:1{1}):2{2},(C:2{3},D:2{4}):1{5}):0{6};",\n'
            ' "placements": [\n  {"p": [[1, -2.5]], "n": ["x"]}\n ],\n "version": 3\n}\n'
        )
        self.assert_plain("((A<x = <1,2>>:1,B:1<s = 'a>(b'>)<c=5>:2,(C:2<on><d=1>,D:2):1);")
        self.assert_plain("((A #1:1,B:1 #1) #1:2,(C#2:2,D#2:2)$1:1);")
        self.assert_plain("((A:1{Foreground},B:1{Test 2}):2 {Foreground},(C:2,D:2):1);")
        self.assertIn("SIMMAP", self.refusal("((A:{wet},B:1):2,C:3);"))

    def test_brackets_in_a_name_are_part_of_it(self):
        text = "((Ara[12].1:1,Ara[13].1[x]:1):2,([Cex]_a:2,[y]D<E:2):1);"
        self.assert_plain(text, "--clade 'Ara[12].1,Ara[13].1,[Cex]_a,D<E'")
        self.assert_plain(
            "#NEXUS begin taxa; taxlabels A[1].a A[2].a C D; end;\n"
            "begin trees; tree t = ((1:1,2:1):2,(3:2,4:2):1); end;",
            "--clade 'A[2].a,D'",
        )

    def test_a_bracketed_genus_or_subgenus_is_kept(self):
        names = ["[Clostridium] scindens", "[Eubacterium] scindens", "Aus_[Bus]", "Aus_[Cus]"]
        clade = f"--clade '{','.join(names)}'"
        self.assert_plain("(({}:1, {}:1):2,({}[&x=1]:2,{}:2):1);".format(*names), clade)
        pairs = ",\n".join(f"{i} {name}" for i, name in enumerate(names, 1))
        tree = "tree t = ((1:1,2:1):2,(3:2,4:2):1);"
        self.assert_plain(f"#NEXUS\nbegin trees;\ntranslate\n{pairs};\n{tree}\nend;", clade)

    def test_comments_beside_names_are_still_dropped(self):
        text = "(([first] a:1,[Second] B:1):2,(C_[&x=1]:2,D_[a note]:2):1)[shard 2/3 of job 1f];"
        self.assert_plain(text, "--clade a,B,C_,D_")

    def test_the_word_before_a_tree_is_its_name(self):
        starts = {"cats": "cats", "big cats": "big cats", "7": "7", "dogs\t[&R] ": "dogs"}
        starts |= {"'a, b' ": "a, b", "7\t": "NA", "My best tree ": "NA", "tree x = ": "NA"}
        rows = self.checked("".join(f"{start}{PLAIN}\n" for start in starts))
        self.assertEqual([row["name"] for row in rows], list(starts.values()))


class Refusals(TreeCase):
    def test_xml_is_named_with_a_way_to_convert_it(self):
        self.assertRegex(self.rows("check phyloxml.xml", 1)[0]["note"], "phyloXML.*Phylo.convert")
        self.assertRegex(self.rows("check nexml.xml", 1)[0]["note"], "NeXML.*dendropy")
        self.assertIn("phyloXML", self.refusal(f"<?xml?><phyloxml><name>{PLAIN}</name>"))

    def test_a_network_is_named_with_its_species(self):
        text = Path("network.nwk").read_text()
        for tag, options in (("#H1", ""), ("#LGT2", ""), ("x#R3", ""), ("#1", "--drop-extinct")):
            note = self.refusal(text.replace("#H1", tag), options)
            self.assertIn(f"network of 5 species, with 1 hybrid node, {tag.lstrip('x')}.", note)
        self.assertIn("network of 3", self.refusal("((A:1,#H1:0::0.3):1,(B#H1:1::0.7,C:1):1);"))
        self.assert_plain("((A#R1:1,B#R1:1)#H1:2,(#R2:2,#R3:2):1);")

    def test_dating_suspects_decimal_commas_as_check_does(self):
        note = self.rows("check decimal-comma.nwk", 1)[0]["note"]
        self.assertIn("decimal commas", note)
        self.assertIn(note, self.run_command("date decimal-comma.nwk --age 10", 1).stderr)


class Fossils(TreeCase):
    def test_the_option_is_offered_and_names_what_it_drops(self):
        self.assertIn("--drop-extinct", self.rows("check fossil-tips.nwk", 1)[0]["note"])
        (row,) = self.rows("check fossil-tips.nwk --drop-extinct")
        self.assert_size(row, 8, 20, 114)
        self.assertIn(
            "5 of 13 tips were dropped as extinct (Fos1, Fos2, Fos3, Fos4, Fos5)", row["note"]
        )
        self.assertIn("Fos5", self.run_command("consensus fossil-tips.nwk --drop-extinct").stderr)
        self.assert_plain(PLAIN, "--drop-extinct")

    def test_sampled_ancestors_go_and_the_crown_and_stem_follow(self):
        text = "(((((A:1,B:1):1)Anc:1,((C:2,D:2):0.5,Zero:0):0.5):2,Old:1):1,Older:1):0.5;"
        (row,) = self.checked(text, "--drop-extinct")
        self.assert_size(row, 4, 3, 9)
        self.assertIn("with 1 sampled ancestor, so the crown age is 3 and not 6", row["note"])
        Path("living.nwk").write_text(PLAIN.replace(";", ":3.5;"))
        line = "loglik --model bd --at lambda=0.4,mu=0.1 --start stem"
        self.assert_same_results(f"{line} given --drop-extinct", f"{line} living.nwk")

    def test_the_present_is_that_of_the_tips_that_are_not_dropped_by_name(self):
        (row,) = self.checked(f"(({PLAIN[:-1]}:1,F:1):1,Out:9);", "--drop-extinct --drop Out")
        self.assert_size(row, 4, 3, 9)

    def test_the_tolerance_says_which_tips_are_living(self):
        text = EIGHT.replace("Ara:4", "Ara:3.9").replace("Hap:12", "Hap:2")
        (row,) = self.checked(text, "--drop-extinct")
        self.assertEqual(row["tips"], "6")
        self.assertIn("raise the option tolerance", row["note"])
        for command in ("check", "estimate --model bd --pool"):
            row = self.rows(f"{command} given --drop-extinct --tolerance 0.01")[0]
            self.assertEqual(row["tips"], "7")

    def test_a_tolerance_of_zero_counts_too(self):
        text = EIGHT.replace("Ara:4", "Ara:3.999")
        self.assertEqual(self.checked(text, "--drop-extinct")[0]["tips"], "8")
        for command in ("check", "estimate --model bd --pool"):
            row = self.rows(f"{command} given --drop-extinct --tolerance 0")[0]
            self.assertEqual(row["tips"], "7")
        self.assertEqual(self.rows("treedist given given --drop-extinct")[0]["tips"], "8")
        self.assertEqual(self.checked(OTHER, "--drop-extinct --tolerance 0")[0]["tips"], "4")

    def test_a_phylogram_gets_no_confident_answer(self):
        text = "(((A:0.3,B:0.1):0.2,(C:0,D:0):0.6):0.1,E:0.2);"
        self.assertIn("undated phylogram", self.refusal(text, "--drop-extinct"))
        short = ",".join(f"s{i}:0.{i + 10}" for i in range(12))
        (row,) = self.checked(f"((A:0.3,B:0.3):0.2,C:0.5,({short}):0.1);", "--drop-extinct")
        self.assertIn("only 3 tips reach the present; if the tree is an undated", row["note"])


if __name__ == "__main__":
    unittest.main()
