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
import threadpoolctl
from Bio import Phylo
from numpy.testing import assert_allclose, assert_array_equal

SMALL = "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);"
TIMES = [8, 6, 5, 4, 2, 1]
CROOKED = "((A:1,B:3):1,C:9);"
SAMPLE = [f"(((A:1,B:1):1,C:2):{i},((D:1,E:1):1,F:2):{i});" for i in range(1, 7)]
TINY = {"epochs": 1, "width": 8, "depth": 1}


def grow(parameters, age, rng):
    times = np.cumsum(rng.exponential(1 / (parameters["birth"] * np.arange(2, 202))))
    return np.append(age, age - times[times < age])


def yule(simulator=grow):
    return phylonn.Model(simulator, {"birth": (0.1, 0.25)}, rates=["birth"])


def estimates(trees, network=None):
    return phylonn.estimate(trees, network=network)["estimate"]


class InFolder(unittest.TestCase):
    def setUp(self):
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
        self.assertRegex(repr(rows), r"(?s)lambda .* 12 .*note: sampling is taken as random")

    def test_counts_and_truth_never_go_to_the_wrong_tree(self):
        def counts(trees, species):
            return phylonn.estimate(trees, "bd", species=species)["species"][::4].tolist()

        Path("other.nwk").write_text(SMALL)
        named = pd.Series({"other.nwk": 12, "small.nwk": 9})
        self.assertEqual(counts(["small.nwk", "other.nwk"], named), [9, 12])
        self.assertEqual(counts(["small.nwk", "small.nwk"], [9, 12]), [9, 12])
        self.assertEqual(counts(["small.nwk", SMALL], [9, 12]), [9, 12])
        self.assertRaisesRegex(ValueError, "in order", counts, [SMALL, SMALL], named)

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

        kept = draw()
        gc.collect()
        self.assertEqual(pickle.loads(pickle.dumps(kept)).newick(), draw().newick())
        times = pickle.loads(pickle.dumps(phylonn.Tree.from_times(TIMES)))
        assert_array_equal(*(phylonn.estimate(one, "pbd")["upper"] for one in (times, TIMES)))

    def test_a_network_learns_from_a_simulator_and_travels(self):
        with threadpoolctl.threadpool_limits(2):
            before = threadpoolctl.threadpool_info()
            network = phylonn.train(
                yule(), count=3000, epochs=8, batch=64, width=32, depth=1, seed=1
            )
            self.assertEqual(threadpoolctl.threadpool_info(), before)
        self.assertEqual([pool["num_threads"] for pool in before], [2] * max(len(before), 2))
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
        for module in (phylonn.analysis, phylonn.simulation):
            result = doctest.testmod(module)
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
        self.assertRaisesRegex(ValueError, "3 counts .* 6 trees", counts, SAMPLE, [7, 8, 9], thin=2)
        self.assertRaisesRegex(ValueError, "once", counts, ["a.nwk"] * 2, range(11, 23), burnin=5)

    def test_a_pooled_sample_has_one_answer(self):
        pooled = phylonn.estimate("a.nwk", "bd", pool=True)
        each = phylonn.estimate("a.nwk", "bd").where(parameter="lambda")["estimate"]
        self.assertTrue(each[-1] < pooled.where(parameter="lambda")["estimate"][0] < each[0])
        self.assertEqual(pooled.to_pandas()["tree"].isna().tolist(), [True] * 4)
        self.assertRegex(repr(pooled), r"(?s)^file +tips .*pooled over 6 trees")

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
        assert_array_equal(rows["estimate"], phylonn.estimate(SMALL, "bd", species=9)["estimate"])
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


if __name__ == "__main__":
    unittest.main()
