"""The peak resident memory of a fit, beyond the points, and what each further row adds to it."""

import json
from dataclasses import dataclass

import numpy as np

from peer import ITERATIONS
from runner import ORTA, Runner
from table import print_header, print_row
from workloads import descriptors, mixture

SHAPES = ((500_000, 2, 100), (200_000, 16, 32), (100_000, 64, 256), (50_000, 128, 256), (20_000, 768, 256))  # n, d, k
LEAST_DESCRIPTOR_COLUMNS = 128  # from here on the rows are like SIFT, so that bytes can tell their centroids apart
ROW_ALLOWANCE = 128
MIB = 1 << 20


@dataclass(frozen=True)
class Peak:
    beyond_points: int
    variant: str


def measure(runner: Runner) -> None:
    sizes = ("MiB beyond the points", "at ten times the rows")
    print_header("rows x columns", "k", "variant", *sizes, "bytes for each further row", "goal")
    for rows, columns, k in SHAPES:
        few, many = peak(runner, rows, columns, k), peak(runner, 10 * rows, columns, k)
        if few and many:
            slope = (many.beyond_points - few.beyond_points) / (9 * rows)
            goal = (0.5 if many.variant.startswith("int8") else 1.25) * 4 * columns + ROW_ALLOWANCE
            figures = (few.beyond_points / MIB, many.beyond_points / MIB, slope, goal)
            print_row(f"{rows:,} x {columns}", str(k), many.variant, *(f"{figure:.0f}" for figure in figures))


def peak(runner: Runner, rows: int, columns: int, k: int) -> Peak | None:
    points, kibibytes = runner.scratch / "memory.npy", runner.scratch / "peak"
    rng = np.random.default_rng(0)
    is_wide = columns >= LEAST_DESCRIPTOR_COLUMNS
    values = descriptors(rng, rows, columns) if is_wide else mixture(rng, rows, columns, 50, 2.0)
    np.save(points, values.astype(np.float32))
    device = "opencl" if runner.device == "auto" else runner.device  # auto would send the smaller fits to the JVM
    fit = [ORTA, "fit", points, "-k", k, "--max-iter", ITERATIONS, "--refine", "off", "--device", device, "--json"]
    for _ in range(2):  # the first run may compile kernels, which takes memory of its own
        # GNU time, because the peak of a child of this process starts at this process's own.
        output = runner.run(f"orta on {rows} x {columns}", "time", "-f", "%M", "-o", kibibytes, *fit)
        if output is None:
            return None
        report = json.loads(output)
    runner.devices.add(report["device"])
    return Peak(1024 * int(kibibytes.read_text()) - 4 * rows * columns, report["variant"])
