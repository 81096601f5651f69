"""Networks must decline the trees on which they would be confidently wrong."""

import itertools
import random
import re
import subprocess
import unittest
from pathlib import Path

from command_case import PHYLONN, PITFALLS, CommandCase, rows_of

BD = "--model bd --range lambda=0.5:0.9,mu=0.45:0.45"
OWN = "--trees own.nwk --truth own.csv --parameters lambda"
TINY = "--width 8 --depth 1 --epochs 1"
QUICK = "--width 32 --depth 2 --batch 64"
ARCHITECTURES = ["ltt", "gnn", "dnn", "lstm", "stack", "bag-mean", "boost-ss-bt"]


def comb(ages):
    """Give the most lopsided tree with splits at these ages."""
    newick, below = "t0", 0
    for tip, age in enumerate(sorted(ages), 1):
        newick, below = f"({newick}:{age - below},t{tip}:{age})", age
    return newick + ";\n"


def with_polytomies(newick, every):
    """Remove one in `every` of the inner branches, and keep the ages of the other splits."""
    inner = itertools.count(1)
    open_clades = [[]]
    for name, length in re.findall(r"(\(|\)|t\d+)(?::([\d.e-]+))?", newick)[1:-1]:
        if name == "(":
            open_clades.append([])
        elif name != ")":
            open_clades[-1].append((name, float(length)))
        elif next(inner) % every == 0:
            children = open_clades.pop()
            open_clades[-1] += [(child, own + float(length)) for child, own in children]
        else:
            children = open_clades.pop()
            open_clades[-1].append((clade_of(children), float(length)))
    return clade_of(open_clades[0]) + ";\n"


def clade_of(children):
    return "(" + ",".join(f"{child}:{length}" for child, length in children) + ")"


def joined_at_random(ages):
    """Give a tree with splits at these ages, as if all lineages were alike."""
    draw = random.Random(1)
    clades = [(f"t{tip}", 0) for tip in range(len(ages) + 1)]
    for age in sorted(ages):
        draw.shuffle(clades)
        sisters = ",".join(f"{newick}:{age - below}" for newick, below in clades[:2])
        clades[:2] = [(f"({sisters})", age)]
    return clades[0][0] + ";\n"


class NetworkCase(CommandCase):
    def simulate(self, name, age, count, seed=1, more="--sampling 1"):
        self.run_command(
            f"simulate {BD} {more} --age {age} --count {count} --seed {seed} "
            f"-o {name}.nwk --truth {name}.csv"
        )

    def simulate_ages(self, ages, count):
        """Write own.nwk and own.csv, with `count` trees of each age."""
        trees, rates = "", "lambda\n"
        for seed, age in enumerate(ages):
            self.simulate("part", age, count, seed)
            trees += Path("part.nwk").read_text()
            rates += "".join(row["lambda"] + "\n" for row in rows_of(Path("part.csv").read_text()))
        Path("own.nwk").write_text(trees)
        Path("own.csv").write_text(rates)

    def train(self, options):
        self.run_command(f"train {options} --seed 1 --quiet -o net.st")

    def rates(self, trees, options="--network net.st", status=None):
        done = self.run_command(f"estimate {trees} {options} --format csv", status)
        return [row for row in rows_of(done.stdout) if row["parameter"] == "lambda"]

    def assert_refused(self, trees, reason):
        rows = self.rates(trees, "--network net.st --method nn", status=1)
        self.assertEqual(
            {(row["status"], row["estimate"]) for row in rows}, {("out_of_range", "NA")}
        )
        self.assertIn(reason, rows[0]["note"])

    def assert_answered(self, trees):
        statuses = [row["status"] for row in self.rates(trees, "--network net.st --method nn")]
        self.assertLessEqual(statuses.count("out_of_range"), 0.03 * len(statuses))

    def assert_covers(self, age, count=300, method="nn"):
        self.simulate("fresh", age, count, seed=99)
        truth = rows_of(Path("fresh.csv").read_text())
        rows = self.rates("fresh.nwk")
        covered = [
            row["method"] == method
            and row["lower"] != "NA"
            and float(row["lower"]) <= float(true["lambda"]) <= float(row["upper"])
            for row, true in zip(rows, truth, strict=True)
        ]
        self.assertGreater(sum(covered) / count, 0.88)
        return rows


class CrownAges(NetworkCase):
    def test_a_network_from_users_trees_answers_at_their_age_alone(self):
        self.simulate("own", 10, 5000)
        self.train(f"{OWN} {QUICK}")
        self.assert_covers(10)
        for age in (5, 9, 11):
            self.simulate("other", age, 30)
            self.assert_refused(
                "other.nwk", f"crown age is {age}, and this network was trained only on"
            )
        self.simulate("rounded", 10.05, 30)
        self.assert_answered("rounded.nwk")

    def test_a_dataset_keeps_the_ages(self):
        self.simulate("own", 6, 200)
        self.simulate("other", 12, 30)
        for source in (OWN, f"{BD} --age 6 --count 200 --seed 1"):
            self.run_command(f"dataset {source} -o own.dataset")
            self.train(f"--dataset own.dataset {TINY}")
            self.assert_refused("other.nwk", "trees of age 6; ")

    def test_a_scale_free_network_scales_its_prior_with_the_tree(self):
        self.simulate("own", 10, 300)
        self.train(f"{OWN} {TINY} --scale-free")
        tree = Path("own.nwk").read_text().splitlines()[0]
        halved = re.sub(r":([\d.e-]+)", lambda length: f":{float(length[1]) / 2}", tree)
        Path("both.nwk").write_text(f"{tree}\n{halved}\n")
        whole, half = self.rates("both.nwk")
        for column in ("estimate", "lower", "upper"):
            self.assertAlmostEqual(float(half[column]) / float(whole[column]), 2, places=4)

    def test_with_several_ages_the_intervals_hold_at_each_and_between(self):
        self.simulate_ages([4, 6, 9], 2500)
        self.train(f"{OWN} {QUICK}")
        for age in (4, 7.5, 9):
            rows = self.assert_covers(age)
        self.assertLess(max(float(row["estimate"]) for row in rows if row["lower"] != "NA"), 1)
        self.simulate("other", 3, 30)
        self.assert_refused("other.nwk", "trees of age 4 to 9; ")

    def test_every_encoder_learns_from_the_age(self):
        # Each tree comes twice, so that only its age tells the values of `old` apart.
        self.simulate("own", 5, 150)
        trees = Path("own.nwk").read_text()
        doubled = re.sub(r":([\d.e-]+)", lambda length: f":{float(length[1]) * 2}", trees)
        Path("own.nwk").write_text(trees + doubled)
        Path("own.csv").write_text("old\n" + "0\n" * 150 + "1\n" * 150)
        for architecture in ARCHITECTURES[:4]:
            self.train(
                f"--trees own.nwk --truth own.csv --rates none --architecture {architecture} "
                "--head point --width 16 --depth 2 --batch 16 --epochs 10"
            )
            done = self.run_command(
                "evaluate own.nwk --truth own.csv --network net.st --format csv", status=None
            )
            self.assertLess(float(rows_of(done.stdout)[0]["mae"]), 0.25, architecture)

    def test_a_wide_gap_between_the_ages_is_refused(self):
        self.simulate_ages([3, 10], 100)
        self.train(f"{OWN} {TINY}")
        self.assert_answered("own.nwk")
        self.simulate("other", 6, 30)
        self.assert_refused("other.nwk", "trees of age 3 or 10; ")

    def test_ranges_of_rates_keep_their_unit_under_our_own_models(self):
        self.train(f"{BD} --count 1000 {TINY}")
        rows = self.assert_covers(5, count=100, method="exact")
        self.assertTrue(all(0.5 <= float(row["estimate"]) <= 0.9 for row in rows))
        self.assertIn("trained on trees of another crown age", rows[0]["note"])
        self.assert_refused("fresh.nwk", "trees of age 10; ")

    def test_ranges_without_a_unit_hold_at_any_age(self):
        self.train(f"--model bd --prior paper --range turnover=0.3:0.9 --count 1000 {TINY}")
        self.simulate("other", 5, 100)
        self.assert_answered("other.nwk")


class UnfamiliarTrees(NetworkCase):
    # About the branching times that the training trees have.
    AGES = (10, *(10 * (rank / 50) ** 2.5 for rank in range(1, 49)))

    def test_every_architecture_refuses_other_ages_times_and_topologies(self):
        self.simulate("own", 10, 300)
        self.simulate("fresh", 10, 100, seed=2)
        self.simulate("young", 5, 10)
        Path("usual.nwk").write_text(joined_at_random(self.AGES))
        Path("comb.nwk").write_text(comb(self.AGES))
        Path("early.nwk").write_text(joined_at_random([10 - rank / 20 for rank in range(49)]))
        for architecture in ARCHITECTURES:
            with self.subTest(architecture):
                self.train(f"{OWN} --architecture {architecture} {TINY}")
                self.assert_answered("fresh.nwk")
                self.assert_answered("usual.nwk")
                self.assert_refused("young.nwk", "the crown age is 5")
                self.assert_refused("comb.nwk", "far more balanced, or far less")
                self.assert_refused("early.nwk", "unlike those that")

    def test_so_does_a_network_for_complete_trees(self):
        self.simulate("own", 6, 300, more="--tree complete")
        self.simulate("fresh", 6, 100, seed=2, more="--tree complete")
        Path("early.nwk").write_text(joined_at_random([6 - rank / 100 for rank in range(30)]))
        self.run_command(f"dataset {OWN} --tree complete -o own.dataset")
        for source in (f"{OWN} --tree complete", "--dataset own.dataset"):
            self.train(f"{source} --architecture gnn {TINY}")
            self.assert_answered("fresh.nwk")
            self.assert_refused("early.nwk", "unlike those that")

    def test_polytomies_do_not_hide_a_topology(self):
        self.simulate("own", 10, 300)
        self.train(f"{OWN} {TINY}")
        for every in (40, 8):
            Path("comb.nwk").write_text(with_polytomies(comb(self.AGES), every))
            self.assert_refused("comb.nwk", "far more balanced, or far less")
        self.simulate("fresh", 10, 100, seed=2)
        trees = Path("fresh.nwk").read_text().splitlines()
        for every in (10, 2):
            Path("usual.nwk").write_text("".join(with_polytomies(tree, every) for tree in trees))
            notes = [row["note"] for row in self.rates("usual.nwk")]
            self.assertGreater(sum("polytom" in note for note in notes), 50)
            self.assertLessEqual(sum("far more balanced, or far less" in note for note in notes), 1)

    def test_a_few_binary_trees_set_no_limits_for_trees_with_polytomies(self):
        self.simulate("own", 10, 300)
        first, *rest = Path("own.nwk").read_text().splitlines(keepends=True)
        Path("own.nwk").write_text(first + "".join(with_polytomies(tree, 4) for tree in rest))
        self.train(f"{OWN} {TINY}")
        self.assert_answered("own.nwk")

    def test_a_star_gets_the_exact_posterior_under_tdbd(self):
        (row,) = self.rates(PITFALLS / "odd_star8.nwk", "--model tdbd")
        self.assertEqual(row["method"], "exact")
        self.assertAlmostEqual(float(row["estimate"]), 8.8, delta=0.3)

    def test_on_trees_near_a_star_a_network_declines_or_agrees(self):
        trees = [
            comb([10, *(10 - depth * rank / tips for rank in range(tips - 3)), youngest])
            for tips in (6, 8, 12, 16, 20)
            for depth in (0, 0.3, 1, 1.5)
            for youngest in (10 - depth, 2)
        ]
        Path("stars.nwk").write_text("".join(trees))
        for model in ("bd", "tdbd", "ddd"):
            usual = self.rates("stars.nwk", f"--model {model}")
            exact = self.rates("stars.nwk", f"--model {model} --method exact")
            for got, want in zip(usual, exact, strict=True):
                with self.subTest(model=model, tree=got["tree"]):
                    self.assertLess(float(got["lower"]), float(want["estimate"]))
                    self.assertGreater(float(got["upper"]), float(want["estimate"]))

    def test_few_simulated_trees_are_declined_under_tdbd(self):
        self.run_command("simulate --model tdbd --count 2000 --seed 1 -o t.nwk --truth t.csv")
        rows = self.rates("t.nwk", "--model tdbd --species t.csv --method nn")
        self.assertLess(sum(row["status"] == "out_of_range" for row in rows), 15)


class SmallTrainingSets(NetworkCase):
    def test_a_hundred_trees_train_every_posterior(self):
        self.run_command(
            "simulate --model ddd --prior paper --count 100 --seed 1 -o s.nwk --truth s.csv"
        )
        for architecture in ARCHITECTURES[:5]:
            done = self.run_command(
                f"train --trees s.nwk --truth s.csv --model mine --architecture {architecture} "
                "--head posterior --seed 2 -o s.st --format csv"
            )
            facts = {row["property"]: row["value"] for row in rows_of(done.stdout)}
            # Knowing nothing of three parameters costs about 4.26.
            self.assertLess(float(facts["validation_loss"]), 5, architecture)

    def test_a_network_that_fits_only_its_training_trees_asks_for_more(self):
        self.simulate("own", 10, 100)
        draw = random.Random(1)
        # The tips tell this parameter exactly, except in a few trees.
        sizes = [row["tips"] for row in rows_of(Path("own.csv").read_text())]
        values = [size if draw.random() < 0.9 else draw.choice(sizes) for size in sizes]
        Path("own.csv").write_text("\n".join(["size", *values, ""]))
        line = "train --trees own.nwk --truth own.csv --rates none --epochs 1 --batch 1 --width 64"
        runs = (
            subprocess.run(
                [PHYLONN, *line.split(), "--seed", str(seed), "-o", f"{seed}.st"],
                capture_output=True,
                text=True,
                check=False,
            )
            for seed in range(100)
        )
        self.assertTrue(any("train on more trees" in done.stderr for done in runs))


class StoredFiles(NetworkCase):
    TREE = "((((A:0.5,B:0.5):1,C:1.5):2,(D:1,E:1):2.5):2.5,((F:0.3,G:0.3):1.7,H:2):4);\n"

    def test_each_format_gives_its_recorded_answer(self):
        Path("tree.nwk").write_text(self.TREE)
        answers = {"format-1-own": 0.688894, "format-1-complete": 0.698145, "format-2": 0.703493}
        for name, want in answers.items():
            (row,) = self.rates("tree.nwk", f"--network {PITFALLS.parent / name}.safetensors.gz")
            self.assertAlmostEqual(float(row["estimate"]), want, places=4)
            self.assertEqual("does not record the crown ages" in row["note"], name != "format-2")


if __name__ == "__main__":
    unittest.main()
