"""C, the command, R and Python give the same numbers. scripts/test-packages runs this."""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import phylonn
from manual.pages import PAGES, assert_shows, examples_of

ROOT = Path(__file__).resolve().parents[2]
C_PROGRAM = r"""
#include <phylonn/phylonn.h>
#include <stdio.h>

static phylonn_status print(void *user, const phylonn_table *rows)
{
    for (int64_t row = 0; row < phylonn_table_rows(rows); row++)
        printf("%.17g\n", phylonn_table_real(rows, row, phylonn_table_find(rows, "lower")));
    return PHYLONN_OK;
}

int main(int argc, char **argv)
{
    phylonn_context *ctx;
    phylonn_reader *reader;
    phylonn_estimate_options options;
    phylonn_estimate_options_init(&options, sizeof options);
    options.method = argv[1];
    options.model = "bd,tdbd,ddd";
    options.sampling = 0.8;
    return phylonn_context_create(NULL, &ctx) ||
           phylonn_reader_open(ctx, (const char *[]){"trees.nwk"}, 1, &reader) ||
           phylonn_estimate_stream(ctx, reader, &options, print, NULL);
}
"""


def words_of(*command):
    return subprocess.check_output(command, text=True).split()


def numbers_from_r(expression):
    code = f"library(phylonn, warn.conflicts = FALSE); writeLines(sprintf('%.17g', {expression}))"
    return [float(word) for word in words_of("Rscript", "-e", code)]


class LanguagesTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        os.chdir(folder.name)
        words_of("meson", "install", "-C", os.environ["PHYLONN_BUILD"], "--destdir", Path.cwd())
        libraries = next(Path.cwd().rglob("libphylonn.so.1")).parent
        cls.command = next(Path.cwd().rglob("bin/phylonn"))
        description = libraries / "pkgconfig" / "phylonn.pc"
        description.write_text(
            description.read_text().replace("prefix=", f"prefix={Path.cwd()}", 1)
        )
        cls.installed = {
            "PKG_CONFIG_PATH": str(description.parent),
            "LD_LIBRARY_PATH": str(libraries),
        }
        trees = ["--model=ddd", "--at=lambda=0.8,mu=0.1,K=40", "--count=4", "--seed=1"]
        words_of(cls.command, "simulate", *trees, "-o", "trees.nwk")

    def with_library(self, *command):
        return subprocess.check_output(command, text=True, env=os.environ | self.installed).split()

    def test_estimates_are_identical(self):
        Path("main.c").write_text(C_PROGRAM)
        words_of("cc", "main.c", *self.with_library("pkg-config", "--cflags", "--libs", "phylonn"))
        for method in ("auto", "exact", "mle"):
            want = [float(word) for word in self.with_library("./a.out", method)]
            self.assertEqual(len(want), 4 * 15)
            rows = phylonn.estimate("trees.nwk", ["bd", "tdbd", "ddd"], method=method, sampling=0.8)
            self.assertEqual(rows["lower"].tolist(), want)
            options = f"c('bd', 'tdbd', 'ddd'), method = '{method}', sampling = 0.8"
            self.assertEqual(
                numbers_from_r(f"estimate(read_trees('trees.nwk'), {options})$lower"), want
            )
            options = ["--model=bd,tdbd,ddd", f"--method={method}", "--sampling=0.8"]
            words_of(self.command, "estimate", "trees.nwk", *options, "-o", "rows.csv")
            printed = csv.DictReader(Path("rows.csv").read_text().splitlines())
            self.assertEqual(
                [float(row["lower"]) for row in printed], [float(f"{x:.12g}") for x in want]
            )

    def assert_all_agree(self, column, in_python, in_r, *arguments):
        want = in_python[column].tolist()
        self.assertEqual(numbers_from_r(f"{in_r}${column}"), want)
        words_of(self.command, *arguments, "--quiet", "-o", "rows.csv")
        printed = csv.DictReader(Path("rows.csv").read_text().splitlines())
        self.assertEqual(
            [float(row[column]) for row in printed], [float(f"{x:.12g}") for x in want]
        )

    def test_comparisons_are_identical(self):
        rows = phylonn.compare("trees.nwk", ["bd", "ddd"], sampling=0.8, replicates=39, seed=5)
        in_r = "compare('trees.nwk', c('bd', 'ddd'), sampling = 0.8, replicates = 39, seed = 5)"
        options = ["--model=bd,ddd", "--sampling=0.8", "--replicates=39", "--seed=5"]
        for column in ("probability", "adequacy_timing"):
            self.assert_all_agree(column, rows, in_r, "compare", "trees.nwk", *options)

    def test_shifts_and_their_annotated_trees_are_identical(self):
        tree = str(shutil.copy(ROOT / "examples" / "shifted.nwk", "shifted.nwk"))
        Path("clades.csv").write_text('clade,species\n"Fast_1,Fast_2",90\n')
        counts = {("Fast_1", "Fast_2"): 90}
        result = phylonn.shifts(tree, clade_species=counts, samples=50, tree_out="python.nex")
        chosen = "clade_species = c('Fast_1,Fast_2' = 90), samples = 50, tree_out = 'r.nex'"
        options = ["--clade-species=clades.csv", "--samples=50", "--tree-out=command.nex"]
        for rows, column in [("shifts", "differ"), ("tips", "upper")]:
            in_r = f"table_of(shifts('{tree}', {chosen}), '{rows}')"
            arguments = ["shifts", tree, *options, f"--rows={rows}"]
            self.assert_all_agree(column, getattr(result, rows), in_r, *arguments)
        for name in ("python.nex", "r.nex"):
            self.assertEqual(Path(name).read_text(), Path("command.nex").read_text())

    def test_traits_are_identical(self):
        Path("five.nwk").write_text("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);")
        Path("traits.csv").write_text("tip,trait\nA,open sea\nB,open sea\nC,land\nD,NA\nE,land\n")
        states = {"A": "open sea", "B": "open sea", "C": "land", "D": None, "E": "land"}
        result = phylonn.traits("five.nwk", states, state_species={"open sea": 9, "land": 4})
        chosen = "c(A = 'open sea', B = 'open sea', C = 'land', D = NA, E = 'land')"
        chosen += ", state_species = c('open sea' = 9, land = 4)"
        options = ["--traits=traits.csv", "--state-species=open sea=9,land=4"]
        for rows, column in [("states", "estimate"), ("nodes", "probability")]:
            in_r = f"table_of(traits('five.nwk', {chosen}), '{rows}')"
            arguments = ["traits", "five.nwk", *options, f"--rows={rows}"]
            self.assert_all_agree(column, getattr(result, rows), in_r, *arguments)

    def test_pooled_estimates_are_identical(self):
        shape = "((((A:1,B:1):1,C:2):{0},((D:1,E:1):1,F:2):{0}):1,Out:{1});\n"
        Path("sample.nwk").write_text("".join(shape.format(i, i + 3) for i in range(1, 13)))
        rows = phylonn.estimate(
            "sample.nwk", pool=True, burnin=0.25, thin=2, drop="Out", species_range=(7, 12)
        )
        chosen = "pool = TRUE, burnin = 0.25, thin = 2, drop = 'Out', species_range = c(7, 12)"
        options = ["--pool", "--burnin=0.25", "--thin=2", "--drop=Out", "--species=7:12"]
        for trees in ("'sample.nwk'", "read_trees('sample.nwk')"):
            in_r = f"estimate({trees}, {chosen})"
            self.assert_all_agree("lower", rows, in_r, "estimate", "sample.nwk", *options)

    def test_a_seed_gives_the_same_bootstrap_and_the_same_test(self):
        rows = phylonn.bootstrap("trees.nwk", sampling=0.8, replicates=20, seed=5)
        in_r = "bootstrap('trees.nwk', sampling = 0.8, replicates = 20, seed = 5)"
        options = ["--sampling=0.8", "--replicates=20", "--seed=5"]
        self.assert_all_agree("mean", rows, in_r, "bootstrap", "trees.nwk", *options)

        Path("small.nwk").write_text("(((A:7,B:7):1,C:8):2,((D:6,E:6):3,F:9):1);")
        rows = phylonn.lrtest("small.nwk", replicates=19, alpha=0.1, seed=5)
        in_r = "lrtest('small.nwk', replicates = 19, alpha = 0.1, seed = 5)"
        options = ["--replicates=19", "--alpha=0.1", "--seed=5"]
        for column in ("critical", "power"):
            self.assert_all_agree(column, rows, in_r, "lrtest", "small.nwk", *options)

    def test_a_seed_gives_the_same_trees_and_the_same_network(self):
        trees, _ = phylonn.simulate("ddd", 4, at={"lambda": 0.8, "mu": 0.1, "K": 40}, seed=1)
        in_r = "simulate('ddd', 4, c(lambda = 0.8, mu = 0.1, K = 40), seed = 1)"
        self.assertEqual(
            numbers_from_r(f"stats({in_r})$gamma"), phylonn.stats(trees)["gamma"].tolist()
        )
        self.assertEqual(phylonn.check("trees.nwk")["tips"].tolist(), [tree.tips for tree in trees])

        options = ["--model=bd", "--prior=paper", "--count=500", "--epochs=1", "--seed=3"]
        words_of(self.command, "train", *options, "--quiet", "-o", "network")
        want = phylonn.estimate(trees, network="network")["estimate"].tolist()
        network = phylonn.train("bd", prior="paper", count=500, epochs=1, seed=3)
        self.assertEqual(phylonn.estimate(trees, network=network)["estimate"].tolist(), want)
        trained = "train('bd', prior = 'paper', count = 500, epochs = 1, seed = 3)"
        self.assertEqual(numbers_from_r(f"estimate({in_r}, network = {trained})$estimate"), want)

    def test_a_seed_gives_the_same_alignment_tree_samples_and_rates(self):
        for model, method in [("lg", "auto"), ("hky", "auto"), ("wag", "bme")]:
            with self.subTest(model=model, method=method):
                self.assert_inferences_agree(model, method)

    def assert_inferences_agree(self, model, method):
        data = [f"--model={model}", "--taxa=12", "--sites=120", "--gaps=0.02", "--seed=2"]
        words_of(self.command, "evolve", *data, "-o", "genes.fasta")
        [genes], _ = phylonn.evolve(model, taxa=12, sites=120, gaps=0.02, seed=2)
        self.assertEqual(genes, phylonn.read_alignment("genes.fasta"))

        options = [f"--method={method}", "--samples=20", "--seed=4", "--samples-out=samples.nwk"]
        words_of(self.command, "infer", "genes.fasta", *options, "-o", "best.nwk")
        tree = phylonn.infer(genes, method, samples=20, seed=4)
        self.assertEqual(Path("best.nwk").read_text().split(), [tree.newick()])
        self.assertEqual(
            Path("samples.nwk").read_text().split(), [sample.newick() for sample in tree.samples]
        )
        evolved = f"evolve('{model}', taxa = 12, sites = 120, gaps = 0.02, seed = 2)[[1]]"
        in_r = f"infer({evolved}, '{method}', samples = 20, seed = 4)"
        written = "structure(read_trees('best.nwk')[[1]], samples = read_trees('samples.nwk'))"
        self.assertEqual(numbers_from_r(f"identical({in_r}, {written})"), [1])

        words_of(self.command, "date", "samples.nwk", "--age=35", "--quiet", "-o", "dated.nwk")
        rows = phylonn.estimate(phylonn.date_trees(tree.samples, 35), "bd", pool=True, burnin=0)
        in_r = f"estimate(date_trees(samples({in_r}), 35), 'bd', pool = TRUE, burnin = 0)"
        options = ["--model=bd", "--pool", "--burnin=0"]
        self.assert_all_agree("lower", rows, in_r, "estimate", "dated.nwk", *options)

    def test_a_seed_gives_the_same_sequence_network(self):
        sizes = {"sites": 30, "count": 16, "epochs": 1, "width": 8, "depth": 1, "seed": 3}
        options = [f"--{name}={value}" for name, value in sizes.items()]
        options += ["--architecture=phyloformer", "--taxa=4:6", "--quiet"]
        words_of(self.command, "train-sequences", *options, "-o", "reader")
        [genes], _ = phylonn.evolve(taxa=5, sites=30, seed=1)
        want = phylonn.distances(genes, network="reader").matrix[0, 1:].tolist()
        network = phylonn.train_sequences("phyloformer", taxa=(4, 6), **sizes)
        self.assertEqual(phylonn.distances(genes, network=network).matrix[0, 1:].tolist(), want)
        arguments = ", ".join(f"{name} = {value}" for name, value in sizes.items())
        trained = f"train_sequences('phyloformer', taxa = c(4, 6), {arguments})"
        in_r = f"distances(evolve(taxa = 5, sites = 30, seed = 1)[[1]], network = {trained})[1:4]"
        self.assertEqual(numbers_from_r(in_r), want)

    def printed_by(self, *command):
        """Run a program in a new folder that holds a copy of the examples."""
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "examples", Path(folder, "examples"))
            return subprocess.check_output(
                command, text=True, cwd=folder, env=os.environ | self.installed
            )

    def assert_pages_run(self, language, interpreter, end_block):
        """`end_block` is code that prints a form feed, which marks the end of a block's output."""
        pages = {page.name: found for page in PAGES if (found := examples_of(page, language))}
        self.assertTrue(pages)
        for name, examples in pages.items():
            with self.subTest(name):
                script = Path("script").resolve()
                script.write_text("".join(f"{code}{end_block}\n" for code, _ in examples))
                outputs = self.printed_by(interpreter, script).split("\f")[:-1]
                for (_, shown), printed in zip(examples, outputs, strict=True):
                    assert_shows(self, shown, printed)

    def test_the_manuals_r_prints_what_it_shows(self):
        self.assert_pages_run("r", "Rscript", r'cat("\f")')

    def test_the_manuals_python_prints_what_it_shows(self):
        self.assert_pages_run("python", sys.executable, r'print(end="\f")')

    def test_the_manuals_c_programs_print_what_they_show(self):
        programs = [found for page in PAGES for found in examples_of(page, "c") if found[1]]
        self.assertTrue(programs)
        flags = self.with_library("pkg-config", "--cflags", "--libs", "phylonn")
        for code, shown in programs:
            Path("program.c").write_text(code)
            words_of("cc", "-Wall", "-Wextra", "-Werror", "program.c", *flags, "-o", "program")
            assert_shows(self, shown, self.printed_by(Path("program").resolve()))

    def test_the_example_of_plain_dot_call_agrees(self):
        for name in ("dot_call.c", "dot_call.R"):
            shutil.copy(ROOT / "examples" / name, name)
        want = phylonn.estimate([8, 6, 5, 4, 2, 1], "bd")["estimate"][:2].tolist()
        self.assertEqual([float(word) for word in self.with_library("Rscript", "dot_call.R")], want)


if __name__ == "__main__":
    unittest.main()
