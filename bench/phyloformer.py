#!/usr/bin/env python3
"""Measure figures of docs/speed.md and docs/tree-accuracy.md: bench/phyloformer.py [REFERENCE_DATA]

It needs build/cli/phylonn and GNU time. A time is CPU seconds, user and system, of the whole
process on one thread. With bench/requirements.txt installed, PyTorch is timed too, in 3 GB.
"""

import importlib.util
import resource
import shlex
import statistics
import sys
from pathlib import Path

from run import ROOT, last_peak, megabytes, printed_numbers, scratch_folder, seconds, show

DATA = Path("data/reference/sequences")
WEIGHTS = DATA / "phyloformer/pf.safetensors"
# The authors' program on one core of a 2.6 GHz Xeon, from simulated/README.md: seconds and MiB.
AUTHORS = {20: (3.0, 742), 50: (28.6, 2231)}


def distances_command(alignment: Path) -> str:
    """Give the line that writes out.dist."""
    return f"distances {shlex.quote(str(alignment))} --network pf --device cpu -o out.dist"


def cost(alignment: Path) -> tuple[float, float]:
    """Give the CPU seconds and the peak megabytes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes(distances_command(alignment) + " --threads 1")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, last_peak()


def upper_triangle(path: Path) -> list[float]:
    """Read a square PHYLIP matrix."""
    lines = path.read_text(encoding="utf-8").splitlines()[1:]
    return [float(word) for row, line in enumerate(lines) for word in line.split()[row + 2 :]]


def largest_error(want: list[float]) -> str:
    """Compare the last distances that phylonn wrote."""
    got = upper_triangle(Path("out.dist"))
    return f"{max(abs(one - other) for one, other in zip(got, want, strict=True)):.1e}"


def measure_errors() -> None:
    """Compare with the output of the authors' program."""
    for path in sorted((DATA / "phyloformer").glob("*.dist")):
        cost(path.with_suffix(".fa"))
        show(f"largest error, {path.stem}", largest_error(upper_triangle(path)))


def measure_costs() -> None:
    """Take the mean time over the alignments of each size, and the largest memory."""
    for taxa, (their_time, their_mebibytes) in AUTHORS.items():
        times, peaks = zip(*map(cost, (DATA / "simulated").glob(f"sim{taxa}_*.fa")), strict=True)
        time = statistics.mean(times)
        show(
            f"{taxa} taxa x 500 sites",
            f"{time:.2f} s, {max(peaks):.0f} MB",
            f"recorded {their_time} s, {their_mebibytes} MiB: {their_time / time:.1f} times",
        )


def measure_beside_pytorch(alignment: Path) -> None:
    """Time both on this machine."""
    script = ROOT / "bench" / "torch_phyloformer.py"
    their_time, *want = printed_numbers(sys.executable, script, WEIGHTS, alignment, runs=1)
    time = statistics.median(cost(alignment)[0] for _ in range(3))
    show(
        f"{alignment.stem} beside PyTorch",
        f"{time:.2f} s",
        f"{their_time:.1f} s: {their_time / time:.1f} times; error {largest_error(want)}",
    )


def main() -> None:
    """Measure everything, in a scratch folder."""
    with scratch_folder():
        seconds(f"import phyloformer {WEIGHTS} -o pf", runs=1)
        measure_errors()
        measure_costs()
        alignment = DATA / "simulated/sim50_00.fa"
        if importlib.util.find_spec("torch"):
            measure_beside_pytorch(alignment)
        show(
            f"{alignment.stem}, elapsed on all cores",
            f"{seconds(distances_command(alignment)):.2f} s",
        )


if __name__ == "__main__":
    main()
