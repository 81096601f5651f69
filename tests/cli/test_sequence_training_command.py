"""The commands `train-sequences` and `import phyloformer`, as a user or a script meets them."""

import shlex
import signal
import subprocess
import unittest
from pathlib import Path

from command_case import PHYLONN, CommandCase, rows_of

TINY = "--taxa 4:6 --sites 20 --width 16 --pair-width 8 --outer-width 2 --depth 1"


class SequenceTrainingCommandTest(CommandCase):
    def test_a_killed_run_resumes_to_the_same_file_without_being_told_its_seed(self):
        line = f"train-sequences --architecture evopf {TINY} --count 100 --epochs 12 --fresh"
        with subprocess.Popen(
            [PHYLONN, *shlex.split(f"{line} -o cut")], stderr=subprocess.PIPE, text=True
        ) as process:
            seed = process.stderr.readline().split()[-1]
            self.assertIn("epoch 1:", process.stderr.readline())
            process.send_signal(signal.SIGKILL)
        resumed = self.run_command(f"{line} -o cut --resume --log cut.csv")
        self.assertNotIn("epoch 1:", resumed.stderr)
        self.run_command(f"{line} -o whole --seed {seed}")
        self.assertEqual(Path("cut").read_bytes(), Path("whole").read_bytes())
        self.assertEqual(len(rows_of(Path("cut.csv").read_text())), 12)
        self.assertEqual(list(Path().glob("*.checkpoint")), [])

    def test_each_network_is_trained_fine_tuned_and_used(self):
        self.run_command("evolve --taxa 7 --sites 30 --seed 1 -o genes.fasta")
        for design in ("phyloformer", "evopf", "evopf --lengths lognormal", "evopf --lengths none"):
            short = "--count 8 --epochs 1 --seed 1"
            self.run_command(f"train-sequences --architecture {design} {TINY} {short} -o first")
            tuned = self.run_command(
                f"train-sequences --from first --taxa 5 --sites 40 {short} -o tuned --format csv"
            )
            record = {row["property"]: row["value"] for row in rows_of(tuned.stdout)}
            self.assertEqual((record["width"], record["sites"]), ("16", "40"))
            tree = self.run_command("infer genes.fasta --network tuned").stdout
            self.assertEqual(tree.count(","), 6)
            self.assertEqual(":" in tree, "none" not in design)

    def test_misuse_is_explained(self):
        evopf = "train-sequences --architecture evopf -o net"
        for line, status, words in [
            ("train-sequences -o net", 2, "needs --architecture"),
            (f"{evopf} --width 12", 2, "multiple of 8"),
            (f"{evopf} --lengths normal", 2, "gamma, lognormal or none"),
            (f"{evopf} --taxa 300", 1, "3 to 200 sequences"),
            ("train-sequences --from small.nwk -o net", 1, "not a weight file"),
            ("import phyloformer small.nwk", 2, "-o FILE"),
            ("import phyloformer small.nwk -o net", 1, "not a weight file"),
        ]:
            self.assertIn(words, self.run_command(line, status).stderr)
        self.assertFalse(Path("net").exists())


if __name__ == "__main__":
    unittest.main()
