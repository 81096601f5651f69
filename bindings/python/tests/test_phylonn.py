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
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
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
TINY = {"epochs": 1, "width": 8, "depth": 1}


def grow(parameters, age, rng):
    times = np.cumsum(rng.exponential(1 / (parameters["birth"] * np.arange(2, 202))))
    return np.append(age, age - times[times < age])


def yule(simulator=grow):
    return phylonn.Model(simulator, {"birth": (0.1, 0.25)}, rates=["birth"])


def estimates(trees, network=None):
    return phylonn.estimate(trees, network=network)["estimate"]


class PackageTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        Path("small.nwk").write_text(SMALL)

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


if __name__ == "__main__":
    unittest.main()
