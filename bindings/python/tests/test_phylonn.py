"""The Python package, once installed."""

import doctest
import gc
import io
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import dendropy
import ete3
import numpy as np
import pandas as pd
import phylonn
from Bio import Align, AlignIO, Phylo, SeqIO
from numpy.testing import assert_allclose, assert_array_equal

SMALL = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);"
TIMES = [8, 6, 5, 4, 2, 1]
CROOKED = "((A:1,B:3):1,C:9);"
SAMPLE = [f"(((A:1,B:1):1,C:2):{i},((D:1,E:1):1,F:2):{i});" for i in range(1, 7)]
TINY = {"epochs": 1, "width": 8, "depth": 1}
TINY_READER = {**TINY, "heads": 2, "taxa": 5, "sites": 30, "count": 8}
WITH_EXAMPLES = [
    "lineages",
    "alignment",
    "analysis",
    "dating",
    "evolution",
    "inference",
    "plotting",
    "simulation",
    "splits",
]
GENES = {"A": "AACCGGTT-A", "B": "AACCGGTANA", "C": "ATCAGCTCGA", "D": "ATCAGCACGA"}
FASTA = "".join(f">{name}\n{residues}\n" for name, residues in GENES.items())
UNROOTED = [
    "((A:1,B:1):1,C:1,(D:1,E:1):1);",
    "((A:1,B:1):3,C:1,(D:1,E:1):1);",
    "((A:1,C:1):1,B:1,(D:1,E:1):1);",
]
CLOCKLIKE = "((A:0.1,B:0.1)0.9:0.1,C:0.2,Out:0.9);"


def grow(parameters, age, rng):
    times = np.cumsum(rng.exponential(1 / (parameters["birth"] * np.arange(2, 202))))
    return np.append(age, age - times[times < age])


def yule(simulator=grow):
    return phylonn.Model(simulator, {"birth": (0.1, 0.25)}, rates=["birth"])


def estimates(trees, network=None):
    return phylonn.estimate(trees, network=network)["estimate"]


class InFolder(unittest.TestCase):
    def setUp(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        Path("small.nwk").write_text(SMALL)


class PackageTest(InFolder):
    def test_every_form_of_a_tree_gives_the_same_numbers(self):
        tree = phylonn.Tree(SMALL)
        foreign = [
            dendropy.Tree.get(data=SMALL, schema="newick"),
            ete3.Tree(SMALL),
            Phylo.read(io.StringIO(SMALL), "newick"),
        ]
        rebuilt = phylonn.Tree.from_parents(tree.parents, tree.lengths, tree.labels)
        forms = [tree, rebuilt, "small.nwk", Path("small.nwk"), TIMES, np.array(TIMES), *foreign]
        for form in forms:
            assert_array_equal(estimates(form), estimates(SMALL))
        assert_array_equal(estimates(iter(forms)), np.tile(estimates(SMALL), len(forms)))
        assert_array_equal(estimates(dendropy.TreeList(foreign[:1])), estimates(SMALL))
        assert_array_equal(estimates(io.StringIO(SMALL.replace(",", ",\n"))), estimates(SMALL))
        self.assertRaisesRegex(
            ValueError, "without lengths", estimates, ete3.Tree("((A,B),(C,D));")
        )
        self.assertEqual(rebuilt.newick(), SMALL)
        for form in foreign:
            self.assertEqual("".join(phylonn.Tree(form).labels), "ABCDEFG")

    def test_results_are_arrays_that_pandas_takes(self):
        rows = phylonn.estimate([SMALL, SMALL], "bd", species=np.array([9, 12]))
        assert_array_equal(rows.where(parameter="mu")["species"], [9, 12])
        self.assertTrue(pd.DataFrame(rows).equals(rows.to_pandas()))
        counts = pd.DataFrame({"tree": [2, 1], "species": [12, 9], "remark": ["a", None]})
        again = phylonn.estimate([SMALL, SMALL], "bd", species=counts)
        assert_array_equal(again["estimate"], rows["estimate"])
        self.assertEqual(rows.records()[1]["parameter"], "mu")
        self.assertRegex(
            repr(rows), r"(?s) 12 species.*lambda .*note: the tips are assumed to be a random"
        )

    def test_counts_and_truth_never_go_to_the_wrong_tree(self):
        def counts(trees, species):
            return phylonn.estimate(trees, "bd", species=species)["species"][::4].tolist()

        Path("other.nwk").write_text(SMALL)
        named = pd.Series({"other.nwk": 12, "small.nwk": 9})
        self.assertEqual(counts(["small.nwk", "other.nwk"], named), [9, 12])
        self.assertEqual(counts(["small.nwk", "small.nwk"], [9, 12]), [9, 12])
        self.assertEqual(counts(["small.nwk", SMALL], [9, 12]), [9, 12])
        self.assertRaisesRegex(ValueError, "no names", counts, [SMALL, SMALL], named)

        made = phylonn.simulate("bd", 9, prior="paper", seed=1)
        Path("nine.nwk").write_text("\n".join(tree.newick() for tree in made.trees))
        trees, truth = phylonn.read_trees("nine.nwk")[::-1], made.truth.to_pandas()[::-1]
        assert_allclose(
            phylonn.evaluate(trees, truth.drop(columns="tree"))["mae"],
            phylonn.evaluate(made, made.truth)["mae"],
        )
        self.assertRaisesRegex(ValueError, "reordered", phylonn.evaluate, trees, truth)
        self.assertRaisesRegex(
            ValueError, "reordered", phylonn.write_dataset, "x", trees=trees, truth=truth
        )

    def test_likelihoods_fits_and_draws(self):
        at = {"lambda": 1, "mu": 0, "K": np.array([np.inf, 5])}
        assert_array_equal(
            phylonn.loglik(SMALL, "ddd", at, density="tree")["loglik"], [-34, -np.inf]
        )
        fit = phylonn.estimate(SMALL, "bd", method="mle", fix={"mu": 0})
        assert_allclose(fit["estimate"][0], 5 / 34, rtol=1e-5)
        rows = phylonn.estimate(SMALL, "bd", ranges={"lambda": (0.1, 0.3, "log")}, samples=600)
        draws = pickle.loads(pickle.dumps(rows)).samples["lambda"]
        self.assertTrue(len(draws) == 600 and draws.min() > 0.1 and draws.max() < 0.3)
        self.assertEqual(phylonn.stats(SMALL, only=["sackin"])["sackin"], [20])

    def test_mistakes_raise_the_usual_exceptions(self):
        for kind, options in [
            (ValueError, {"model": "yule"}),
            (ValueError, {"model": "b\0d"}),
            (ValueError, {"species": 0}),
            (ValueError, {"species": 7.5}),
            (ValueError, {"species": [7, 8]}),
            (ValueError, {"threads": -1}),
            (phylonn.FormatError, {"network": "small.nwk"}),
            (OSError, {"network": "absent"}),
            (TypeError, {"level": "high"}),
            (TypeError, {"samples": 1 << 70}),
            (TypeError, {"colour": 1}),
            (TypeError, {"network": 3}),
            (TypeError, {"species": object()}),
        ]:
            self.assertRaises(kind, phylonn.estimate, SMALL, **options)
        for trees in (None, 3, [None], b"(A,B);", {"a": 1}):
            self.assertRaises(TypeError, phylonn.estimate, trees)
        for parents in ([0, 0], [-1, 2, 1], [-1, 0.5], [[-1]], []):
            self.assertRaises(ValueError, phylonn.Tree.from_parents, parents)
        self.assertRaises(ValueError, phylonn.Tree.from_parents, [-1, 0, 0], [1, 2])
        self.assertRaises(FileNotFoundError, phylonn.estimate, "absent.nwk")
        self.assertRaisesRegex(phylonn.FormatError, "column 9", phylonn.Tree, "((A:1,B:?));")
        with self.assertWarnsRegex(phylonn.RefusedWarning, "not ultrametric"):
            rows = phylonn.estimate(["((A:1,B:3):1,C:9);", SMALL], "bd")
        assert_array_equal(np.isnan(rows["estimate"]), [True] * 4 + [False] * 4)

    def test_a_tree_outlives_its_simulation_and_pickles(self):
        def draw():
            return phylonn.simulate("pbd", 50, seed=1).trees[7]

        survivor = draw()
        gc.collect()
        self.assertEqual(pickle.loads(pickle.dumps(survivor)).newick(), draw().newick())
        times = pickle.loads(pickle.dumps(phylonn.Tree.from_times(TIMES)))
        assert_array_equal(*(phylonn.estimate(tree, "pbd")["upper"] for tree in (times, TIMES)))

    def test_lineages_that_differ_come_with_their_true_rates_and_shifts(self):
        at = {"lambda": 0.2, "mu": 0, "trend": 0, "jump": 0.1, "spread": 0.4, "coupling": 1}
        result = pickle.loads(pickle.dumps(phylonn.simulate("jumps", 5, at=at, seed=1)))
        _, truth = result
        assert_array_equal(np.bincount(result.tips["tree"])[1:], truth["tips"])
        self.assertGreater(np.ptp(result.tips["lambda"]), 0)
        self.assertTrue(0 < result.shifts["age"].min() < result.shifts["age"].max() < 10)
        self.assertIsNone(phylonn.simulate("bd", seed=1).tips)

    def test_a_network_learns_from_a_simulator_and_travels(self):
        network = phylonn.train(
            yule(), count=3000, epochs=8, batch=64, width=32, depth=1, seed=1, scale_free=True
        )
        errors = phylonn.evaluate(*phylonn.simulate(yule(), 300, seed=2), network=network)
        self.assertLess(errors["mae"][0], 0.034)  # the prior's median would be off by 0.037
        network.save("yule.safetensors")
        assert_array_equal(estimates(SMALL, "yule.safetensors"), estimates(SMALL, network))
        with ProcessPoolExecutor(1) as pool:
            assert_array_equal(
                pool.submit(estimates, SMALL, network).result(), estimates(SMALL, network)
            )
        self.assertEqual(network.history().rows, 8)

    def test_branching_times_from_a_simulator_get_the_shape_of_equal_species(self):
        trees, _ = phylonn.simulate(yule(lambda *_: np.arange(1, 11)), 2000, seed=1)
        self.assertAlmostEqual(
            phylonn.stats(trees, only=["cherries"])["cherries"].mean(), 11 / 3, delta=0.06
        )

    def test_a_simulator_may_call_the_library_fail_or_decline(self):
        def nested(parameters, _age, rng):
            if parameters["birth"] < 0.2:
                raise phylonn.LimitError
            at = {"lambda": parameters["birth"], "mu": 0}
            return phylonn.simulate("bd", at=at, seed=rng.integers(1 << 30)).trees[0]

        self.assertGreaterEqual(phylonn.simulate(yule(nested), 9).truth["birth"].min(), 0.2)
        self.assertRaises(ZeroDivisionError, phylonn.simulate, yule(lambda *_: 1 / 0))
        self.assertRaises(TypeError, phylonn.simulate, yule(lambda *_: len))

    def test_datasets_are_written_split_read_and_trained_on(self):
        phylonn.write_dataset("all", "bd", count=300, prior="paper", seed=1)
        phylonn.write_dataset("most", dataset="all", split=0.9, rest="rest")
        self.assertEqual(phylonn.describe_dataset("most")["trees"], "270")
        self.assertEqual(len(phylonn.read_dataset("rest").trees), 30)
        self.assertRaises(ValueError, phylonn.write_dataset, "x", dataset="all", rest="./x")
        self.assertEqual(phylonn.train(dataset="most", **TINY).describe()["model"], "bd")
        trees, truth = phylonn.read_dataset("all")
        own = phylonn.train("mine", trees=trees, truth=truth, parameters=["lambda"], **TINY)
        self.assertEqual(repr(own), "<phylonn.Estimator: ltt for mine>")

    def test_ctrl_c_ends_a_call_and_leaves_no_file(self):
        stages = []

        def interrupt(progress):
            stages.append(progress.stage)
            threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)).start()

        with self.assertRaises(KeyboardInterrupt):
            phylonn.write_dataset("x", "ddd", count=10**7, progress=interrupt)
        self.assertEqual(stages[0], "simulating")
        self.assertEqual(os.listdir(), ["small.nwk"])

    def test_other_threads_run_during_a_call_and_get_their_own_answers(self):
        os.mkfifo("pipe")
        trees = phylonn.simulate("ddd", 9, prior="paper", seed=1).trees
        with ThreadPoolExecutor(3) as pool:
            job = pool.submit(estimates, "pipe")  # it waits in C for what this thread writes
            Path("pipe").write_text(SMALL)
            assert_array_equal(job.result(), estimates(SMALL))
            assert_array_equal(np.concatenate(list(pool.map(estimates, trees))), estimates(trees))

    def test_the_command_comes_along_and_the_examples_hold(self):
        shown = subprocess.check_output([Path(sys.executable).parent / "phylonn", "--version"])
        self.assertEqual(shown.decode().split(), ["phylonn", phylonn.__version__])
        for name in WITH_EXAMPLES:
            result = doctest.testmod(getattr(phylonn, name))
            self.assertTrue(result.attempted and not result.failed)


class SelectionTest(InFolder):
    def setUp(self):
        super().setUp()
        for name in ("a.nwk", "b.nwk"):
            Path(name).write_text("\n".join(SAMPLE))

    def test_every_analysis_takes_it_and_trees_keep_their_positions(self):
        for analyse in [
            phylonn.check,
            phylonn.stats,
            phylonn.estimate,
            partial(phylonn.loglik, model="bd", at={"lambda": 1, "mu": 0}),
            partial(phylonn.compare, replicates=0),
            partial(phylonn.report, replicates=0, pool=False),
            partial(phylonn.bootstrap, replicates=2),
            partial(phylonn.lrtest, replicates=19, power=False, seed=1),
        ]:
            self.assertEqual(set(analyse(SAMPLE, burnin=2, thin=3, drop="F")["tree"]), {3, 6})
            self.assertRaises(TypeError, analyse, SMALL, colour=1)
        assert_array_equal(phylonn.check("a.nwk", burnin=0.5)["crown_age"], [6, 7, 8])
        self.assertRaises(ValueError, phylonn.check, SMALL, thin=0)

    def test_read_trees_prunes_tips_of_any_name(self):
        def tips(**selection):
            text = "((('a, b':1,'it''s':1):1,Homo_sapiens:2):1,(D:1,E:1):2);"
            return [name for name in phylonn.read_trees(text, **selection)[0].labels if name]

        self.assertEqual(tips(drop=["a, b", "Homo sapiens"]), ["it's", "D", "E"])
        self.assertEqual(tips(clade=np.array(["it's", "a, b"])), ["a, b", "it's"])
        self.assertEqual([len(tips(drop=names)) for names in ("a, b", [])], [4, 5])
        self.assertEqual(len(phylonn.read_trees("a.nwk", burnin=2, thin=2)), 2)
        self.assertRaisesRegex(ValueError, "names no tip", tips, clade=[])
        self.assertRaisesRegex(ValueError, "no tip is named 'Z'", tips, drop="Z")
        self.assertRaises(TypeError, tips, drop=[1])
        self.assertRaises(TypeError, tips, colour=1)

    def test_counts_of_species_stay_with_their_trees(self):
        def counts(trees, species, **options):
            return phylonn.estimate(trees, "bd", species=species, **options)["species"][
                ::4
            ].tolist()

        self.assertEqual(counts(SAMPLE, range(11, 17), burnin=1, thin=2), [12, 14, 16])
        self.assertEqual(counts(["a.nwk", "b.nwk"], range(11, 23), burnin=5), [16, 22])
        self.assertEqual(counts(["a.nwk", "b.nwk"], [9, 12], pool=True), [9, 12])
        self.assertRaisesRegex(
            ValueError, "3 counts, .* 6 trees", counts, SAMPLE, [7, 8, 9], thin=2
        )
        self.assertRaisesRegex(ValueError, "once", counts, ["a.nwk"] * 2, range(11, 23), burnin=5)

    def test_a_pooled_sample_has_one_answer(self):
        pooled = phylonn.estimate("a.nwk", "bd", pool=True)
        each = phylonn.estimate("a.nwk", "bd").where(parameter="lambda")["estimate"]
        self.assertTrue(each[-1] < pooled.where(parameter="lambda")["estimate"][0] < each[0])
        self.assertEqual(pooled.to_pandas()["tree"].isna().tolist(), [True] * 4)
        self.assertRegex(
            repr(pooled),
            r"(?s)^a.nwk, pooled trees: 6 tips[^\n]*\n  The model bd .*pooled over 6 trees",
        )

    def test_a_range_of_species_gives_an_answer_between_those_at_its_ends(self):
        def rate(**options):
            return phylonn.estimate(SMALL, "bd", **options)["estimate"][0]

        self.assertTrue(rate(species=8) < rate(species_range=(8, 30)) < rate(species=30))
        self.assertEqual(rate(species_range=(9, 9)), rate(species=9))
        for ends in (9, (9, 0), (12, 9), (8.5, 9), (None, 9), "89"):
            self.assertRaises(phylonn.ArgumentError, rate, species_range=ends)
        self.assertRaisesRegex(ValueError, "not both", rate, species=9, species_range=(8, 30))


class StudyTest(InFolder):
    def test_compare_gives_probabilities_and_inadequate_is_no_refusal(self):
        rows = phylonn.compare(SMALL, ["bd", "tdbd"], species=9, exact=True, replicates=0)
        assert_allclose(rows["probability"].sum(), 1)
        assert_array_equal(rows["probability"].argsort(), rows["log_marginal"].argsort())
        assert_array_equal(phylonn.compare(SAMPLE, pool=True, replicates=0)["tree"], [np.nan] * 4)
        self.assertIn("8 to 12", phylonn.compare(SMALL, species_range=(8, 12))["note"][0])
        with warnings.catch_warnings(action="error"):
            rows = phylonn.compare(np.linspace(10, 8, 30), ["bd", "ddd"], replicates=39)
        self.assertEqual(rows["status"][0], "inadequate")
        for analyse in (phylonn.compare, phylonn.report, phylonn.bootstrap, phylonn.lrtest):
            self.assertWarnsRegex(phylonn.RefusedWarning, "not ultrametric", analyse, CROOKED)

    def test_report_makes_a_page_and_pools_a_sample_unless_told_not_to(self):
        rows = phylonn.report(SMALL, "page.html", figures="figures")
        self.assertTrue(rows.to_pandas().equals(phylonn.compare(SMALL, seed=1).to_pandas()))
        self.assertEqual(Path("page.html").read_bytes().decode(), rows.html)
        self.assertIn("</html>", pickle.loads(pickle.dumps(phylonn.report(SMALL))).html)
        self.assertIn("1-tree.svg", os.listdir("figures"))
        self.assertEqual(rows._repr_html_().count("<"), 2)  # the page is all inside the frame
        for pool, count in [(None, 4), (False, 24)]:
            self.assertEqual(phylonn.report(SAMPLE, replicates=0, pool=pool).rows, count)
        self.assertRaises(ValueError, phylonn.report, SMALL, "other.html", model="yule")
        self.assertEqual(sorted(os.listdir()), ["figures", "page.html", "small.nwk"])

    def test_the_bootstrap_sums_up_its_replicates(self):
        run = partial(phylonn.bootstrap, SMALL, "bd", species=9, replicates=20)
        rows = pickle.loads(pickle.dumps(run(seed=1, figures="figures")))
        plain = phylonn.estimate(SMALL, "bd", species=9, recent="none")
        assert_array_equal(rows["estimate"], plain["estimate"])
        assert_allclose(rows.replicates.where(parameter="mu")["estimate"].mean(), rows["mean"][1])
        [figure] = rows.figures.records()
        self.assertEqual(Path("figures", figure["name"] + ".svg").read_text(), figure["svg"])
        assert_array_equal(run(seed=1)["mean"], rows["mean"])
        self.assertNotEqual(run()["mean"][0], run()["mean"][0])

    def test_a_network_of_the_users_model_is_bootstrapped_with_its_simulator(self):
        asked = set()

        def watched(parameters, age, rng):
            asked.add(parameters["birth"])
            return grow(parameters, age, rng)

        network = phylonn.train(yule(), count=500, seed=1, **TINY)
        run = partial(phylonn.bootstrap, [10, 8, 7, 5, 4, 2, 1], network=network, replicates=5)
        assert_allclose(run(simulator=yule(watched))["estimate"], list(asked))
        self.assertRaisesRegex(ValueError, "needs that model's simulator", run)
        self.assertRaises(TypeError, run, simulator=grow)
        self.assertRaises(ZeroDivisionError, run, simulator=yule(lambda *_: 1 / 0))

    def test_lrtest_compares_the_two_maxima(self):
        test = phylonn.lrtest(SMALL, species=8, replicates=19, seed=1, power=False)
        fit = phylonn.estimate(SMALL, species=8, method="mle", intervals=False)
        assert_allclose(test["statistic"], fit["loglik"][-1] - fit["loglik"][0], atol=1e-3)
        self.assertTrue(np.isnan(test["power"][0]))
        self.assertEqual(test.replicates["model"].tolist(), ["bd"] * 19)

    def test_evaluate_and_train_draw_figures_and_a_bad_folder_fails_first(self):
        phylonn.evaluate(*phylonn.simulate("bd", 20, prior="paper", seed=1), figures="figures")
        network = phylonn.train("mixed", count=200, seed=1, figures=Path("figures"), **TINY)
        self.assertLessEqual({"bd-coverage.svg", "losses.svg"}, set(os.listdir("figures")))
        self.assertEqual(network.describe()["model"], "mixed")
        self.assertEqual(set(phylonn.simulate("mixed", 40, seed=1).truth["source"]), {1, 2, 3, 4})
        self.assertRaises(OSError, phylonn.train, yule(lambda *_: 1 / 0), figures="small.nwk")

    def test_reproduce_keeps_its_work_in_the_folder(self):
        rows = phylonn.reproduce("correlations", Path("work"), scale=0.001, seed=2, model="bd")
        self.assertEqual(set(rows["model"]), {"bd"})
        self.assertIn("scale-0.001-seed-2", os.listdir("work")[0])
        self.assertRaisesRegex(
            ValueError, "folder of trees", phylonn.reproduce, "empirical", "work"
        )
        self.assertRaises(OSError, phylonn.reproduce, "empirical", "work", trees="absent")


class AlignmentTest(InFolder):
    def test_every_form_gives_the_same_sequences(self):
        Path("genes.fasta").write_text(FASTA)
        phylonn.write_alignment(GENES, "genes.gz")
        for form in [
            "genes.fasta",
            Path("genes.gz"),
            FASTA,
            io.BytesIO(FASTA.encode()),
            {name: residues.lower() for name, residues in GENES.items()},
            pd.Series(GENES),
            AlignIO.read("genes.fasta", "fasta"),
            Align.read("genes.fasta", "fasta"),
            SeqIO.parse(io.StringIO(FASTA), "fasta"),
            SeqIO.to_dict(SeqIO.parse(io.StringIO(FASTA), "fasta")),
        ]:
            alignment = phylonn.read_alignment(form)
            self.assertEqual(list(alignment.items()), list(GENES.items()))
            self.assertEqual((alignment.alphabet, alignment.sites), ("dna", 10))
        assert_allclose(alignment.describe()["gaps"], [1 / 40])

    def test_a_declared_alphabet_is_kept(self):
        protein = pickle.loads(pickle.dumps(phylonn.read_alignment(GENES, "protein")))
        self.assertEqual(protein.describe()["alphabet"].tolist(), ["protein"])
        want = phylonn.distances(GENES, alphabet="protein", model="wag").matrix
        assert_array_equal(phylonn.distances(protein, model="wag").matrix, want)
        self.assertRaises(phylonn.ArgumentError, phylonn.distances, GENES, model="wag")

    def test_a_bad_one_is_refused_with_its_cause(self):
        read = phylonn.read_alignment
        self.assertRaisesRegex(phylonn.FormatError, "short", read, GENES | {"short": "AC"})
        twice = SeqIO.parse(io.StringIO(">twin\nACGT\n>twin\nACGA\n"), "fasta")
        self.assertRaisesRegex(phylonn.FormatError, "twin", read, twice)
        self.assertRaises(phylonn.FormatError, read, {})
        self.assertRaises(FileNotFoundError, read, "absent.fasta")
        for form in (7, list(GENES.values()), {"A": None}, phylonn.evolve(sites=20).alignments):
            self.assertRaises(TypeError, read, form)

    def test_evolve_follows_its_seed_its_sizes_and_a_given_tree(self):
        run = partial(phylonn.evolve, "jc", 8, taxa=(4, 9), sites=60)
        alignments, truth = run(seed=1)
        self.assertEqual(alignments, run(seed=1, threads=1).alignments)
        self.assertNotEqual(run().alignments, run().alignments)
        self.assertEqual(list(map(len, alignments)), [tree.tips for tree in truth])
        self.assertTrue({4} < {4, *map(len, alignments)} <= set(range(4, 10)))
        [alignment], [tree] = phylonn.evolve(tree=SMALL, rate=0.01, sites=20)
        self.assertEqual((sorted(alignment), alignment.alphabet), (list("ABCDEFG"), "protein"))
        assert_allclose(np.nansum(tree.lengths), 0.01 * np.nansum(phylonn.Tree(SMALL).lengths))
        for wrong in [{"taxa": (4, 5, 6)}, {"sites": 2.5}, {"tree": SAMPLE}, {"count": 0}]:
            self.assertRaises(phylonn.ArgumentError, phylonn.evolve, **wrong)
        self.assertRaisesRegex(ValueError, "leave out", phylonn.evolve, tree=SMALL, taxa=5)


class InferenceTest(InFolder):
    def test_distances_are_those_of_jukes_and_cantor(self):
        names, matrix = phylonn.distances(GENES, model="jc", alpha=np.inf)
        self.assertEqual(names, list(GENES))
        assert_allclose(matrix[2, 3], -0.75 * np.log(1 - 0.1 / 0.75), rtol=1e-4)
        assert_array_equal(matrix, matrix.T)

    def test_distances_are_written_as_a_phylip_matrix(self):
        phylonn.write_distances(GENES, "square", model="jc")
        written = pd.read_csv("square", sep=r"\s+", skiprows=1, header=None, index_col=0)
        self.assertEqual(list(written.index), list(GENES))
        assert_allclose(written, phylonn.distances(GENES, model="jc").matrix, atol=1e-10)

    def test_supports_are_the_shares_of_the_samples(self):
        [genes], [truth] = phylonn.evolve(taxa=8, sites=100, seed=1)
        for options, count in [({}, 200), ({"method": "bme", "samples": 20}, 20)]:
            tree = pickle.loads(pickle.dumps(phylonn.infer(genes, **options)))
            self.assertEqual(len(tree.samples), count)
            self.assertEqual(phylonn.consensus_tree(tree.samples, onto=tree).labels, tree.labels)
            self.assertLess(phylonn.tree_distances(truth, tree)["nrf"][0], 0.5)

    def test_a_distance_method_has_no_samples_unless_asked(self):
        tree = phylonn.infer(GENES, "nj")
        self.assertEqual((tree.samples, set(tree.labels)), ([], {"", *GENES}))
        self.assertRaisesRegex(phylonn.ArgumentError, "bionj", phylonn.infer, GENES, "upgma")
        self.assertRaises(TypeError, phylonn.infer, GENES, colour=1)

    def test_the_three_topologies_of_four_sequences_share_the_probability(self):
        shapes = ["((A,B),C,D);", "((A,C),B,D);", "((A,D),B,C);"]
        chances = np.exp(phylonn.log_probability(GENES, shapes))
        assert_allclose(chances.sum(), 1, atol=1e-3)
        self.assertEqual(chances.argmax(), 0)
        self.assertRaisesRegex(ValueError, "polytomy", phylonn.log_probability, GENES, "(A,B,C,D);")
        self.assertRaises(TypeError, phylonn.log_probability, GENES, shapes, model="jc")

    def test_an_alignment_leads_on_to_the_rates(self):
        [clade], _ = phylonn.simulate("bd", at={"lambda": 0.25, "mu": 0}, seed=3)
        [genes], _ = phylonn.evolve("hky", tree=clade, rate=0.02, sites=1000, seed=1)
        dated = phylonn.date_trees(phylonn.infer(genes, samples=20).samples, age=10)
        assert_allclose(dated.table["rate"].mean(), 0.02, rtol=0.25)
        pooled = phylonn.estimate(dated, "bd", pool=True, burnin=0)
        self.assertIn("pooled over 20 trees", pooled["note"][0])
        assert_allclose(pooled["estimate"][0], estimates(clade)[0], rtol=0.25)

    def test_ctrl_c_stops_it(self):
        def interrupt(_progress):
            signal.raise_signal(signal.SIGINT)

        [genes], _ = phylonn.evolve(seed=1)
        for run in [
            partial(phylonn.infer, genes, "bme", samples=10**6),
            partial(phylonn.evolve, count=10**7),
            partial(phylonn.train_sequences, "phyloformer", **TINY_READER | {"count": 10**6}),
        ]:
            self.assertRaises(KeyboardInterrupt, run, progress=interrupt)


class TreeSampleTest(InFolder):
    def test_treedist_takes_one_reference_or_one_each(self):
        rows = phylonn.tree_distances(UNROOTED[0], UNROOTED)
        self.assertEqual(rows["rf"].tolist(), [0, 0, 2])
        assert_allclose(rows["kf"], [0, 2, np.sqrt(2)])
        self.assertEqual(
            phylonn.tree_distances(UNROOTED, UNROOTED, burnin=1)["kf"].tolist(), [0, 0]
        )
        self.assertEqual(
            phylonn.tree_distances(UNROOTED[0], UNROOTED[2], drop="A")["rf"].tolist(), [0]
        )
        self.assertWarns(phylonn.RefusedWarning, phylonn.tree_distances, UNROOTED[0], SMALL)
        self.assertRaises(TypeError, phylonn.tree_distances, SMALL, SMALL, colour=1)

    def test_consensus_gives_a_tree_and_its_splits(self):
        tree = pickle.loads(pickle.dumps(phylonn.consensus_tree(UNROOTED)))
        self.assertEqual(tree.splits["trees"].tolist(), [3, 2, 1])
        assert_allclose(tree.splits["length"], [1, 2, 1])
        self.assertEqual(phylonn.tree_distances(UNROOTED[0], tree)["rf"].tolist(), [0])
        strict = phylonn.consensus_tree(UNROOTED, threshold=1, min_support=0.5)
        self.assertEqual((len(strict.parents), strict.splits.rows), (7, 2))
        self.assertEqual(
            phylonn.consensus_tree(UNROOTED, burnin=2).splits["trees"].tolist(), [1, 1]
        )
        self.assertRaisesRegex(
            ValueError, "one tree", phylonn.consensus_tree, UNROOTED, onto=UNROOTED
        )

    def test_dating_roots_on_the_outgroup_and_leaves_out_what_it_refuses(self):
        with self.assertWarnsRegex(phylonn.RefusedWarning, "1 of 2"):
            [tree], table = phylonn.date_trees(["((A,B),C,Out);", CLOCKLIKE], 10, outgroup="Out")
        self.assertEqual(table["status"].tolist(), ["failed", "ok"])
        lengths = dict(zip(tree.labels, tree.lengths, strict=True))
        assert_allclose([lengths[label] for label in ("A", "0.9", "C")], [5, 5, 10])
        whole = phylonn.date_trees(CLOCKLIKE, 10, outgroup=["Out"], keep_outgroup=True)
        self.assertEqual(phylonn.check(whole)["tips"].tolist(), [4])
        with self.assertWarns(phylonn.RefusedWarning):
            self.assertEqual(phylonn.date_trees("((A,B),C);", 10).trees, [])
        self.assertRaises(phylonn.ArgumentError, phylonn.date_trees, CLOCKLIKE, -1)


class SequenceNetworkTest(InFolder):
    def test_one_is_trained_kept_and_fine_tuned(self):
        network = phylonn.train_sequences("phyloformer", model="jc", seed=1, **TINY_READER)
        self.assertEqual(repr(network), "<phylonn.SequenceNetwork: phyloformer for dna>")
        self.assertEqual(network.history()["epoch"].tolist(), [1])
        network.save("weights")
        want = phylonn.distances(GENES, network=network).matrix
        for form in ("weights", pickle.loads(pickle.dumps(network))):
            assert_array_equal(phylonn.distances(GENES, network=form).matrix, want)
        self.assertEqual(phylonn.infer(GENES, network=network).samples, [])
        tuned = phylonn.train_sequences(
            from_="weights", model="jc", taxa=(4, 6), sites=20, count=8, epochs=1
        )
        self.assertEqual([tuned.describe()[name] for name in ("width", "taxa")], ["8", "4:6"])
        self.assertIn("fine_tuned_from", tuned.describe())

    def test_evopf_gives_a_posterior_and_resumes_with_its_own_seed(self):
        sizes = TINY_READER | {"pair_width": 8, "outer_width": 2, "checkpoint": "progress"}
        network = phylonn.train_sequences("evopf", **sizes)
        self.assertEqual(
            bytes(phylonn.train_sequences("evopf", resume=True, **sizes)), bytes(network)
        )
        [genes], [truth] = phylonn.evolve(taxa=5, sites=30, seed=1)
        self.assertEqual(len(phylonn.infer(genes, network=network, samples=3).samples), 3)
        self.assertTrue(np.isfinite(phylonn.log_probability(genes, truth, network=network)[0]))

    def test_the_wrong_kind_of_file_is_refused(self):
        phylonn.Estimator.bundled("bd").save("estimator")
        for load in (phylonn.SequenceNetwork, phylonn.SequenceNetwork.import_phyloformer):
            self.assertRaises(phylonn.FormatError, load, "estimator")
        self.assertRaises(TypeError, phylonn.infer, GENES, network=phylonn.Estimator("estimator"))
        self.assertRaisesRegex(ValueError, "architecture", phylonn.train_sequences)


if __name__ == "__main__":
    unittest.main()
