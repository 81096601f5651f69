"""The commands `shifts` and `traits`, and the model `states` of `loglik`."""

import math
import re
import unittest
from pathlib import Path

from command_case import SMALL, CommandCase, rows_of

Row = dict[str, str]

MIRRORED = "(((G:2,F:2):4,E:6):2,((D:1,C:1):4,(B:4,A:4):1):3);\n"
OTHER_SHAPE = "(((A:4,C:4):1,(B:1,D:1):4):3,(E:6,(F:2,G:2):4):2);\n"
HABITATS = dict(zip("ABCDEF", ["sea", "river", "sea", "sea", "river", "river"], strict=True))

# Fixed parameters make a run quick.
SHIFTS = "shifts --samples 50 --model uniform,jumps --fix mu=0,trend=0,coupling=1,spread=1"
TRAITS = "traits --traits habitat.csv --samples 50 --classes 3 --fix mu=0,trend=0,drift=0"
MLE = "traits --traits habitat.csv --method mle --fix mu=0"
ONE_STATE = "loglik --model states --at lambda=0.3,mu=0.1"
TWO_STATES = "loglik --model states --at lambda0=0.3,lambda1=0.5,mu=0.1,q01=0.1,q10=0.2"


def write_habitats(header: str = "tip,habitat", row: str = "{tip},{state}") -> None:
    lines = [row.format(tip=tip, state=state) for tip, state in HABITATS.items()]
    Path("habitat.csv").write_text("\n".join([header, *lines, ""]))


def subclades(rows: str, column: str = "species") -> str:
    """Write a table of subclades from a text such as `A,B=4 E=2`, and return its option."""
    lines = rows.replace("=", "\t").replace(" ", "\n")
    Path("clades.tsv").write_text(f"clade\t{column}\n{lines}\n")
    return "--clade-species clades.tsv"


def burst(names: list[str], age: float) -> str:
    """Write a balanced clade of this crown age, whose splits are evenly spaced in time."""
    if len(names) == 1:
        return names[0]
    below = age * (1 - 1 / math.log2(len(names)))
    half = len(names) // 2
    return (
        f"({burst(names[:half], below)}:{age - below},{burst(names[half:], below)}:{age - below})"
    )


def with_fast_clade(wanderer: int) -> str:
    """Write a tree whose 32 fast tips include just one of the tips W0 to W3."""
    fast = burst([f"F{i}" for i in range(31)] + [f"W{wanderer}"], 1)
    slow = [f"W{i}" for i in range(4) if i != wanderer] + [f"S{i}" for i in range(9)]
    return f"(({fast}:2,{burst(slow[:4], 2.9)}:0.1):7,{burst(slow[4:], 9)}:1);\n"


class LineageCase(CommandCase):
    def setUp(self) -> None:
        super().setUp()
        write_habitats()

    def rows(self, line: str, tree: str = SMALL, status: int = 0) -> list[Row]:
        Path("tree.nwk").write_text(tree)
        return list(rows_of(self.run_command(f"{line} tree.nwk --format csv", status).stdout))

    def loglik(self, line: str) -> float:
        return float(self.rows(line)[0]["loglik"])

    def assert_close(self, got: str | float, want: str | float, share: float = 1e-6) -> None:
        self.assertTrue(math.isclose(float(got), float(want), rel_tol=share), (got, want))


class Invariance(LineageCase):
    def test_the_number_of_threads_changes_no_byte(self) -> None:
        Path("two.nwk").write_text(SMALL + OTHER_SHAPE)
        for line in (
            "shifts small.nwk --samples 50 --rows branches --tree-out more",
            f"{SHIFTS} two.nwk --pool --rows tips --tree-out more",
            f"{TRAITS} two.nwk --rows nodes",
            f"{MLE} small.nwk",
        ):
            results = []
            for threads in (1, 2):
                Path("more").write_text("")
                shown = self.run_command(f"{line} --threads {threads} --format csv").stdout
                results.append((shown, Path("more").read_text()))
            self.assertEqual(results[0], results[1], line)

    def test_the_order_of_children_changes_no_name_and_no_number(self) -> None:
        for line, keys, column in [
            (f"{SHIFTS} --rows branches {subclades('A,B=5')}", ["branch"], "probability"),
            (f"{TRAITS} --rows nodes", ["branch", "state"], "probability"),
            (TRAITS, ["state", "parameter"], "upper"),
        ]:
            first, second = (
                {tuple(row[key] for key in keys): row[column] for row in self.rows(line, tree)}
                for tree in (SMALL, MIRRORED)
            )
            self.assertEqual(first.keys(), second.keys())
            for key, value in first.items():
                self.assert_close(second[key], value)

    def test_another_unit_of_time_only_scales_the_rates(self) -> None:
        for exponent in (6, -45):
            scaled = re.sub(r":(\d+)", rf":\1e{exponent}", SMALL)
            for line in (f"{SHIFTS} --rows tips", TRAITS, MLE):
                for usual, row in zip(self.rows(line), self.rows(line, scaled), strict=True):
                    factor = 1 if row["parameter"] == "lambda_ratio" else 10.0**exponent
                    self.assert_close(float(row["estimate"]) * factor, usual["estimate"], 1e-3)

    def test_the_smallest_tree_a_star_and_a_caterpillar_have_a_row_for_each_node(self) -> None:
        for tree, tips, nodes in [
            ("((A:1,B:1):1,C:2);", 3, 5),
            ("(A:1,B:1,C:1,D:1,E:1);", 5, 6),
            ("(((((A:1,B:1):1,C:2):1,D:3):1,E:4):1,F:5);", 6, 11),
        ]:
            branches = self.rows(f"{SHIFTS} --rows branches", tree)
            self.assertEqual([int(row["node"]) for row in branches], list(range(1, nodes)))
            self.assertEqual(sum(row["tips"] == "1" for row in branches), tips)
            for row in branches:
                self.assertLess(int(row["parent"]), int(row["node"]))
                self.assertTrue(0 < float(row["lambda_lower"]) < float(row["lambda"]), row)
                self.assertTrue(0 < float(row["probability"]) <= float(row["jumps"]), row)
            states = self.rows(f"{TRAITS} --rows nodes", tree)
            self.assertEqual(len(states), 2 * nodes)
            for river, sea in zip(states[::2], states[1::2], strict=True):
                self.assert_close(float(river["probability"]) + float(sea["probability"]), 1)
                if sea["tips"] == "1":
                    self.assertEqual(float(sea["probability"]), HABITATS[sea["branch"]] == "sea")

    def test_a_pooled_branch_is_measured_in_the_trees_that_have_it(self) -> None:
        fixed = "lambda=0.2,mu=0.1,trend=0,jump=0.1,spread=1,coupling=1"
        line = f"shifts --model jumps --fix {fixed} --rows branches"
        alone = [
            {row["branch"]: float(row["jumps"]) for row in self.rows(line, tree)}
            for tree in (SMALL, OTHER_SHAPE)
        ]
        pooled = {
            row["branch"]: row["jumps"]
            for row in self.rows(f"{line} --pool --burnin 0", SMALL + OTHER_SHAPE)
        }
        self.assert_close(pooled["B"], (alone[0]["B"] + alone[1]["B"]) / 2)
        cherry, tree = ("C,D", 0) if "C,D" in pooled else ("B,D", 1)
        self.assert_close(pooled[cherry], alone[tree][cherry])

    def test_a_pooled_shift_survives_wandering_tips(self) -> None:
        sample = "".join(map(with_fast_clade, range(4)))
        rows = self.rows(f"{SHIFTS} --pool --burnin 0", sample)
        self.assertEqual([row["tips"] for row in rows], ["32"])
        self.assertGreater(float(rows[0]["support"]), 0.8)
        self.assertGreater(float(rows[0]["jump_ratio"]), 3)

    def test_a_shift_beside_the_root_is_weak(self) -> None:
        tree = f"({burst([f'F{i}' for i in range(64)], 2)}:8,(A:9,B:9):1);\n"
        (row,) = self.rows(f"{SHIFTS},jump=0.01", tree)
        self.assertEqual((row["tips"], row["status"]), ("64", "weak"))
        self.assertIn("nearly the whole tree", row["note"])

    def test_with_every_parameter_fixed_the_marginal_is_the_likelihood(self) -> None:
        point = "lambda=0.3,mu=0.1,trend=0.05 --sampling 0.5 --density tree"
        row = self.rows(f"shifts --model uniform --rows models --fix {point}")[0]
        self.assertEqual(row["status"], "fixed")
        self.assert_close(row["log_marginal"], self.loglik(f"loglik --model states --at {point}"))


class Sampling(LineageCase):
    def test_counts_and_shares_of_subclades_agree(self) -> None:
        (counted,) = self.rows(f"{ONE_STATE} --species 20 {subclades('A,D=14 C,D=10')}")
        shares = subclades("A,C=0.5 D,C=0.2", "sampling")
        (shared,) = self.rows(f"{ONE_STATE} --sampling 0.5 {shares}")
        self.assertEqual((counted["species"], shared["species"]), ("20", "20"))
        self.assert_close(counted["loglik"], shared["loglik"], 1e-9)

    def test_subclades_that_are_sampled_alike_are_the_whole_tree_sampled_so(self) -> None:
        even = self.loglik(f"{ONE_STATE} --sampling 0.5")
        for rows, others in [("A,B=4", "--species 14"), ("A,D=8 E,G=6", ""), ("A,G=14", "")]:
            self.assert_close(self.loglik(f"{ONE_STATE} {subclades(rows)} {others}"), even, 1e-9)

    def test_the_rest_of_the_tree_is_said_to_be_complete(self) -> None:
        (row,) = self.rows(f"{ONE_STATE} {subclades('A,B=4')}")
        self.assertEqual(row["species"], "9")
        self.assertIn("outside the subclades", row["note"])

    def test_tips_of_unknown_state_are_shared_out_among_the_counts_of_states(self) -> None:
        line = f"{TWO_STATES} --traits habitat.csv"
        (counted,) = self.rows(f"{line} --state-species sea=7,river=35")
        self.assertEqual(counted["species"], "42")
        self.assertIn("1 of the 7 tips is unknown (G)", counted["note"])
        shared = self.loglik(f"{line} --state-sampling 'river = 0.1, sea = 0.5'")
        self.assert_close(counted["loglik"], shared, 1e-9)


class TraitTables(LineageCase):
    def test_the_usual_forms_of_a_table_give_the_same_answer(self) -> None:
        line = f"{TWO_STATES} --traits habitat.csv --trait habitat"
        want = self.loglik(line)
        for header, row in [
            ("organism;habitat", "{tip};{state}"),
            ("Habitats of my fishes\n\norganism\thabitat", "{tip}\t{state}"),
            ('"","habitat"', '"{tip}","{state}"'),
            ('"habitat"', '"{tip}" "{state}"'),
            ('"","species","habitat"', '"1","{tip}","{state}"'),
            ("habitat,tip", "{state},{tip}"),
            ("habitat,species", "{state},{tip}"),
            ("family,Species,habitat", "Gobiidae,{tip},{state}"),
            ("accession,species,habitat", "{tip},Gobius niger,{state}"),
        ]:
            write_habitats(header, row)
            self.assertEqual(self.loglik(line), want, header)

    def test_states_may_be_numbers_or_annotations_of_the_tree(self) -> None:
        want = self.loglik(f"{TWO_STATES} --traits habitat.csv")
        Path("numbers.csv").write_text("tip,x\nA,10\nB,9\nC,10.0\nD,10\nE,9\nF,9\nG,9&10\n")
        self.assertEqual(self.loglik(f"{TWO_STATES} --traits numbers.csv"), want)
        tree = re.sub("[A-F]", lambda tip: f"{tip[0]}[&state={HABITATS[tip[0]]}]", SMALL)
        self.assertEqual(float(self.rows(TWO_STATES, tree)[0]["loglik"]), want)

    def test_a_state_that_may_be_misspelt_is_named(self) -> None:
        write_habitats("tip,habitat\nG,sae")
        self.assertIn("only one tip has the state 'sae'", self.rows(MLE)[0]["note"])
        (row,) = self.rows(f"{TWO_STATES} --traits habitat.csv", status=1)
        self.assertIn("the rarest state is 'sae'", row["note"])


class Refusals(LineageCase):
    def assert_refused(self, line: str, status: int, words: str) -> None:
        self.assertIn(words, self.run_command(f"{line} small.nwk", status).stderr, line)

    def test_options_that_cannot_be_meant_are_refused(self) -> None:
        states = "loglik --model states --at"
        for line, words in [
            ("shifts --model bd", "choose uniform, jumps or drift"),
            ("shifts --model uniform --fix jump=1", "unknown parameter 'jump'"),
            ("shifts --fix lambda=0", "lambda must be above 0"),
            ("shifts --tree-out -", "cannot share standard output"),
            ("shifts --fix spread=0", "spread must be above 0"),
            ("traits --classes 2", "must be odd"),
            (f"{TRAITS} --root weighted", "need the method mle"),
            (f"{TRAITS} --condition none", "need the method mle"),
            (f"{TRAITS} --root 0,0", "a chance for each state"),
            (f"{TRAITS} --trait diet", "choose the trait from: habitat"),
            (f"{TRAITS} --state-species sea", "like A=120,B=300"),
            (f"{TRAITS} --state-sampling sea=2,river=1", "like A=0.4,B=0.8"),
            (f"{TRAITS} --state-species sea=9,river=9,Sea=5", "'Sea' twice"),
            (f"{TRAITS} --state-species sea=9,river=9 --species 30", "give only one"),
            (f"{TRAITS} --state-species sea=9,river=9 {subclades('A=2')}", "give only one"),
            (f"{MLE} --pool", "fits one tree"),
            (f"{MLE},jump=1", "takes one list"),
            (f"{states} lambda=1", "no value for mu0"),
            (f"{states} lambda=1,mu=-1", "only trend may be negative"),
            (f"{states} lambda=1,mu", "cannot read 'mu'"),
            (f"{ONE_STATE},K=9", "no parameter 'k'"),
            (f"{ONE_STATE},mu0=1", "mu0 is set twice"),
            (f"{ONE_STATE},jump=1", "classes to 3 or more"),
            (f"{ONE_STATE},jump=1,spread=0 --classes 3", "spread must be above 0"),
            (f"{ONE_STATE},coupling=2", "from 0 to 1"),
            (f"{ONE_STATE} --start stem", "starts at the crown"),
            (f"{ONE_STATE} --traits habitat.csv", "rates for each of its states"),
        ]:
            self.assert_refused(line, 2, words)

    def test_options_that_do_not_suit_the_tree_are_refused(self) -> None:
        for line, words in [
            ("traits", "no tip has a state"),
            (f"{TRAITS} --root 1,1,1", "gives 3 chances, but there are 2 states"),
            (f"{TRAITS} --state-species sea=9", "no value for the state 'river'"),
            (f"{TRAITS} --state-species sea=9,river=0.5", "said to have only 0.5 species"),
            (f"{MLE},q02=0", "names state 2"),
            (f"{MLE},q01=0,q10=0", "could not have produced this tree"),
            (f"{TRAITS},lambda=1,jump=0,q01=0,q10=0,lambda_effect=0", "could have produced"),
            ("shifts --budget 0.001", "raise the option budget"),
            ("shifts --fix lambda=1e9 --budget 0.1 --threads 1", "too fast to follow"),
            ("loglik --model states --at lambda=1,mu=300", "sure to die out"),
            ("loglik --model states --at lambda=0,mu=0 --rows nodes", "could not have produced"),
        ]:
            self.assert_refused(line, 1, words)

    def test_a_faulty_table_of_traits_is_refused(self) -> None:
        for text, status, words in [
            ("tip\nA\n", 1, "a column of tips and a column of states"),
            ("tip,x,y\nA,0,1\n", 2, "choose one with the option trait, from: x, y"),
            ("A,sea\nB,river\nC,sea\n", 1, "add a first line"),
            ("tip,x\nA,0\nB,1\nA,1\n", 1, "line 4: the tip 'A' has two rows"),
            ("x,animal\nsea,A\nsea,B\nlake,C\n", 1, "give the heading tip"),
            ("tip,x\nA,sea\nB,Sea\n", 1, "differ only in their capitals"),
            ("tip,x\nY,0\nZ,1\n", 1, "no state for any tip"),
            ("tip,x\nA,sea\nB,sea\n", 1, "all that are known have the state 'sea'"),
        ]:
            Path("habitat.csv").write_text(text)
            self.assert_refused(TRAITS, status, words)
        Path("habitat.csv").write_text("tip,size\n" + "".join(f"t{i},{i}.5\n" for i in range(9)))
        star = "(" + ",".join(f"t{i}:1" for i in range(9)) + ");"
        self.assertIn("limit of 8 states", self.rows(TRAITS, star, 1)[0]["note"])

    def test_a_faulty_table_of_subclades_is_refused(self) -> None:
        for rows, others, words in [
            ("A,Z=4", "", "line 2: no tip is named 'Z'"),
            ("A,B=0", "", "at least 1"),
            ("=4", "", "names no subclade"),
            ("A,C=9 B,D=9", "", "line 3: an earlier row names the same subclade"),
            ("A,D=5 A,B=30", "", "line 2: this subclade is said to have 5 species"),
            ("A,B=30", "--species 20", "the clade is said to have 20 species"),
            ("A,G=30", "--species 20", "this subclade is the whole tree"),
        ]:
            self.assert_refused(f"{SHIFTS} {subclades(rows)} {others}", 1, words)
        self.assert_refused(f"{SHIFTS} {subclades('A=2', 'size')}", 1, "needs a column `clade`")
        Path("clades.csv").write_text("clade,species\nA,B,4\n")
        self.assert_refused(f"{SHIFTS} --clade-species clades.csv", 1, "in one cell")

    def test_a_refused_tree_gets_one_row_and_the_others_go_on(self) -> None:
        trees = "(A:1,B:1);\n((A:1,B:3):1,C:2);\n((A;\n" + SMALL
        for line in (f"{SHIFTS} --rows tips", f"{TRAITS} --rows nodes", ONE_STATE):
            rows = self.rows(line, trees, 1)
            self.assertEqual([row["tree"] for row in rows[:4]], ["1", "2", "3", "4"])
            self.assertEqual([row["status"] == "failed" for row in rows[:4]], [True] * 3 + [False])
        twins = SMALL.replace("G", "A") * 2
        self.assertIn("a name of its own", self.rows(f"{SHIFTS} --pool", twins, 1)[0]["note"])

    def test_a_failed_run_keeps_the_old_file_of_trees_and_no_input_is_overwritten(self) -> None:
        Path("rates.nex").write_text("old")
        Path("broken.nwk").write_text("((A;\n")
        for arguments, status in [
            ("broken.nwk", 1),
            ("absent.nwk", 1),
            ("small.nwk --budget 0.001", 1),
            ("small.nwk --fix K=3", 2),
            ("small.nwk --clade-species absent.csv", 1),
        ]:
            self.run_command(f"shifts {arguments} --tree-out rates.nex", status)
            self.assertEqual(Path("rates.nex").read_text(), "old", arguments)
        for line in (
            f"{SHIFTS} --tree-out small.nwk",
            f"{SHIFTS} {subclades('A=2')} --tree-out clades.tsv",
            f"{TRAITS} -o habitat.csv",
        ):
            self.assert_refused(line, 2, "would be overwritten")


class AnnotatedTrees(LineageCase):
    def test_the_tree_holds_the_rates_of_the_table_and_can_be_read_again(self) -> None:
        tree = SMALL.replace("A", "'it''s, [odd]'")
        for name, start in [("rates.nex", "#NEXUS"), ("rates.nwk", "(((")]:
            rows = self.rows(f"{SHIFTS} --rows branches --tree-out {name}", tree)
            text = Path(name).read_text()
            self.assertTrue(text.startswith(start))
            (rate,) = re.findall(r"\bE\[&lambda=([^,]+),", text)
            self.assert_close(rate, next(r["lambda"] for r in rows if r["branch"] == "E"), 1e-4)
            again = self.rows(f"{SHIFTS} --rows branches", text)
            for row, first in zip(again, rows, strict=True):
                self.assertEqual((row["branch"], row["lambda"]), (first["branch"], first["lambda"]))


if __name__ == "__main__":
    unittest.main()
