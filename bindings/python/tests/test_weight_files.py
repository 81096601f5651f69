"""Users' networks: their crown ages, and their files in the hands of `safetensors`."""

import tempfile
import unittest
from pathlib import Path

import phylonn
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

TIMES = [10, 8, 6, 5, 4, 2, 1]


def own_network(**options):
    trees, truth = phylonn.simulate("bd", 300, ranges={"lambda": (0.1, 0.3)}, sampling=1, seed=1)
    return phylonn.train(trees=trees, truth=truth, epochs=1, width=8, depth=2, seed=1, **options)


def rate(times, network):
    return phylonn.estimate(times, network=network)["estimate"][0]


class CrownAges(unittest.TestCase):
    def test_another_age_is_refused_unless_the_model_is_scale_free(self):
        halved = [age / 2 for age in TIMES]
        with self.assertWarns(Warning):
            rows = phylonn.estimate(halved, network=own_network())
        self.assertEqual(set(rows["status"]), {"out_of_range"})
        network = own_network(scale_free=True)
        self.assertAlmostEqual(rate(halved, network) / rate(TIMES, network), 2, places=4)


class SavedAgain(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "network.safetensors"

    def save_again(self, renamed=None):
        before = self.path.read_bytes()
        with safe_open(self.path, "np") as file:
            metadata = file.metadata()
        tensors = load_file(self.path)
        tensors = {(renamed or {}).get(name, name): values for name, values in tensors.items()}
        save_file(tensors, self.path, metadata)
        self.assertNotEqual(self.path.read_bytes(), before)

    def test_an_estimator_gives_the_same_answer(self):
        for network in (own_network(), phylonn.Estimator.bundled("ddd", "paper", "boost-bt")):
            network.save(self.path)
            self.save_again()
            self.assertEqual(rate(TIMES, phylonn.Estimator(self.path)), rate(TIMES, network))

    def test_a_sequence_network_keeps_its_weights(self):
        phylonn.train_sequences(
            architecture="compact", taxa=5, sites=30, count=8, epochs=1, seed=1
        ).save(self.path)
        want = self.path.read_bytes()
        self.save_again()
        phylonn.SequenceNetwork(self.path).save(self.path)
        self.assertEqual(self.path.read_bytes(), want)

    def test_swapped_names_are_refused(self):
        own_network().save(self.path)
        self.save_again({f"hidden.{i}.weight": f"hidden.{1 - i}.weight" for i in (0, 1)})
        with self.assertRaisesRegex(phylonn.FormatError, "checksum"):
            phylonn.Estimator(self.path)
