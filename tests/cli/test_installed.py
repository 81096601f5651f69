"""An installed copy, as a tool author meets it."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "simulated.nwk"


def output_of(*command, **environment):
    return subprocess.check_output(command, env=os.environ | environment, text=True)


class InstalledTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.root = Path(folder.name)
        output_of(
            "meson",
            "install",
            "--no-rebuild",
            "-C",
            os.environ["PHYLONN_BUILD"],
            "--destdir",
            cls.root,
        )
        cls.libraries = next(cls.root.rglob("libphylonn.so.1")).parent
        cls.prefix = next(cls.root.rglob("bin/phylonn")).parent.parent

    def flags(self, *options):
        return output_of(
            "pkg-config",
            f"--define-variable=prefix={self.prefix}",
            "--cflags",
            "--libs",
            *options,
            "phylonn",
            PKG_CONFIG_PATH=str(self.libraries / "pkgconfig"),
        ).split()

    def test_the_c_example_builds_through_pkg_config_and_agrees_with_the_command(self):
        command = output_of(
            self.prefix / "bin" / "phylonn",
            "estimate",
            EXAMPLE,
            "--species",
            "90",
            "--format",
            "tsv",
        )
        capacity = float(re.search(r"\tK\t(\S+)", command)[1])
        static = [flag.replace("-lphylonn", "-l:libphylonn.a") for flag in self.flags("--static")]
        for flags, path in ((self.flags(), self.libraries), (static, "")):
            program = self.root / "example"
            output_of(
                "cc",
                "-std=c99",
                "-Wall",
                "-Wextra",
                "-Wpedantic",
                "-Werror",
                ROOT / "examples" / "estimate.c",
                "-o",
                program,
                *flags,
            )
            self.assertRegex(
                output_of(program, EXAMPLE, "90", LD_LIBRARY_PATH=str(path)), rf"K +{capacity:.4g} "
            )

    def test_the_examples_in_other_languages_agree_with_the_one_in_c(self):
        examples, found = ROOT / "examples", {"LD_LIBRARY_PATH": str(self.libraries)}
        strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        output_of("cc", examples / "estimate.c", "-o", self.root / "c", *self.flags())
        output_of(
            "c++",
            "-std=c++17",
            *strict,
            examples / "estimate.cpp",
            "-o",
            self.root / "cpp",
            *self.flags(),
        )
        shown = output_of(self.root / "c", EXAMPLE, "90", **found)
        for command in ([self.root / "cpp"], ["python3", examples / "estimate_ctypes.py"]):
            other = output_of(*command, EXAMPLE, "90", **found)
            self.assertEqual(
                other.split(), [w for line in shown.splitlines() for w in line.split()[:2]]
            )

    def test_a_caller_built_with_a_shorter_options_struct_gets_the_same_answer(self):
        older = self.root / "older"
        shutil.copytree(self.prefix / "include", older)
        header = older / "phylonn" / "options.h"
        later_fields = r"(?s)    double sampling;(?:(?!typedef).)*(?=\} phylonn_estimate_options)"
        text, cuts = re.subn(later_fields, "", header.read_text())
        self.assertEqual(cuts, 1)
        header.write_text(text)
        answers = []
        for flags in ([f"-I{older}", "-fsanitize=address"], []):
            output_of(
                "cc", ROOT / "examples" / "estimate.c", "-o", older / "run", *flags, *self.flags()
            )
            answers.append(
                output_of(older / "run", EXAMPLE, "90", LD_LIBRARY_PATH=str(self.libraries))
            )
        self.assertEqual(*answers)

    def test_it_builds_as_a_meson_subproject(self):
        project = self.root / "project"
        (project / "subprojects").mkdir(parents=True)
        (project / "subprojects" / "phylonn").symlink_to(ROOT)
        shutil.copy(ROOT / "examples" / "estimate.c", project)
        (project / "meson.build").write_text(
            "project('user', 'c')\n"
            "subproject('phylonn', default_options: ['cuda=disabled'])\n"
            "executable('shared', 'estimate.c', dependencies: dependency('phylonn'))\n"
            "executable('static', 'estimate.c', dependencies: dependency('phylonn-static'))\n"
        )
        output_of("meson", "setup", project / "build", project)
        output_of("ninja", "-C", project / "build", "shared", "static")
        for name in ("shared", "static"):
            self.assertIn("capacity_effect", output_of(project / "build" / name, EXAMPLE))

    def test_a_missing_library_is_named_with_the_command_that_gets_it(self):
        command = ["meson", "setup", self.root / "bare", ROOT]
        hidden = os.environ | {"PKG_CONFIG_LIBDIR": str(self.root), "CMAKE": "false"}
        done = subprocess.run(command, env=hidden, capture_output=True, text=True, check=False)
        self.assertRegex(done.stdout, "sudo apt install .*libnlopt-dev")

    def test_the_reference_is_that_of_the_headers(self):
        made = output_of(ROOT / "scripts" / "c_reference.py")
        self.assertEqual(made, (ROOT / "docs" / "c-reference.md").read_text())

    def test_the_example_of_a_new_model_learns_it(self):
        program, network = self.root / "own_model", self.root / "drift.safetensors"
        output_of("cc", ROOT / "examples" / "own_model.c", "-o", program, *self.flags(), "-lm")
        shown = output_of(program, network, "20000", LD_LIBRARY_PATH=str(self.libraries))
        error, coverage = re.search(r"drift +all +error (\S+), coverage (\S+)", shown).groups()
        self.assertLess(float(error), 0.13)  # the prior's mean would be off by 0.15
        self.assertAlmostEqual(float(coverage), 0.95, delta=0.03)
        command = self.prefix / "bin" / "phylonn"
        self.assertIn(
            "drift  lambda", output_of(command, "estimate", EXAMPLE, "--network", network)
        )

    def test_exactly_the_declared_functions_are_exported_with_a_version(self):
        headers = "".join(
            path.read_text() for path in (self.prefix / "include" / "phylonn").iterdir()
        )
        declared = re.findall(r"^PHYLONN_API[^(]*?(phylonn_\w+)\(", headers, re.MULTILINE)
        symbols = output_of(
            "nm", "-D", "--defined-only", self.libraries / "libphylonn.so.1"
        ).split()[2::3]
        self.assertCountEqual(symbols, ["PHYLONN_1"] + [f"{name}@@PHYLONN_1" for name in declared])
        static = output_of("nm", "-g", "--defined-only", self.libraries / "libphylonn.a")
        self.assertCountEqual(re.findall(r" \w (\S+)", static), declared)
        self.assertIn(
            "[libphylonn.so.1]", output_of("readelf", "-d", self.libraries / "libphylonn.so")
        )
        for name in declared:
            self.assertRegex((ROOT / "docs" / "c-reference.md").read_text(), rf"### .*{name}\b")

    def test_the_library_never_prints_exits_or_sets_the_locale(self):
        needed = re.findall(
            r"U (\w+)", output_of("nm", "-D", "-u", self.libraries / "libphylonn.so.1")
        )
        self.assertIn("malloc", needed)
        self.assertFalse(
            {"printf", "puts", "stdout", "stderr", "exit", "abort", "setlocale", "rand"}
            & set(needed)
        )

    def test_the_library_links_no_cuda_and_the_command_finds_the_plugin_beside_it(self):
        self.assertNotIn("libcu", output_of("ldd", self.libraries / "libphylonn.so.1"))
        devices = output_of(self.prefix / "bin" / "phylonn", "devices", "--format", "csv")
        is_installed = (self.libraries / "libphylonn-cuda.so").exists()
        self.assertEqual("CUDA plugin" in devices, not is_installed)


if __name__ == "__main__":
    unittest.main()
