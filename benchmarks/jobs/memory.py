"""The peak resident memory of a fit, beyond the points and beyond what a tiny fit takes."""

import json

import numpy as np

from peer import ITERATIONS
from runner import ORTA, Runner
from table import print_header, print_row
from workloads import mixture

SHAPES = ((500_000, 2, 100), (200_000, 16, 32), (50_000, 128, 256), (10_000, 768, 256))  # rows, columns, k
TINY_ROWS, TINY_K = 256, 8
MIB = 1 << 20


def measure(runner: Runner) -> None:
    print_header("rows x columns", "k", "points, MiB", "fixed, MiB", "peak, MiB", "beyond / points", "goal")
    for base_rows, columns, k in SHAPES:
        fixed = peak_bytes(runner, TINY_ROWS, columns, TINY_K)
        for rows in (base_rows, 10 * base_rows):
            peak, points = peak_bytes(runner, rows, columns, k), 4 * rows * columns
            beyond = f"{(peak - fixed - points) / points:.2f}" if peak and fixed else "-"
            goal = 1.25 + 128 * rows / points
            sizes = ["failed" if size is None else f"{size / MIB:.0f}" for size in (points, fixed, peak)]
            print_row(f"{rows:,} x {columns}", str(k), *sizes, beyond, f"{goal:.2f}")


def peak_bytes(runner: Runner, rows: int, columns: int, k: int) -> int | None:
    points, peak = runner.scratch / "memory.npy", runner.scratch / "peak"
    np.save(points, mixture(np.random.default_rng(0), rows, columns, 50, 2.0).astype(np.float32))
    device = "opencl" if runner.device == "auto" else runner.device  # auto would send the tiny fit to the JVM
    fit = [ORTA, "fit", points, "-k", k, "--max-iter", ITERATIONS, "--refine", "off", "--device", device, "--json"]
    for _ in range(2):  # the first run may compile kernels, which takes memory of its own
        # GNU time, because the peak of a child of this process starts at this process's own.
        output = runner.run(f"orta on {rows} x {columns}", "time", "-f", "%M", "-o", peak, *fit)
        if output is None:
            return None
        runner.devices.add(json.loads(output)["device"])
    return 1024 * int(peak.read_text())
