"""The choice of k on public and generated data, and the scores against scikit-learn's."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

from runner import ORTA, Report
from table import print_header, print_row, seconds_cell, speedup_cell

type Array = NDArray[Any]

MIXTURE_DIMENSIONS = (2, 10, 100)
MIXTURE_KS = (2, 6, 17, 40)
NOISE_SHAPES = ((200, 2), (5000, 2), (5000, 10), (500, 100), (100, 1000))
SILHOUETTE_JOBS = (
    (40_000, 2, "euclidean"),
    (40_000, 32, "euclidean"),
    (30_000, 128, "euclidean"),
    (15_000, 768, "euclidean"),
    (30_000, 128, "cosine"),
    (20_000, 32, "manhattan"),
)


def run(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_public(folder)
        print_generated(Path(scratch))
        print_scores(Path(scratch))


def print_public(folder: Path) -> None:
    jobs: list[tuple[Path, int, list[str]]] = [
        (truth.with_name(truth.name.replace("-gt", "")), len(np.loadtxt(truth)), [])
        for truth in sorted((folder / "franti").glob("*-gt.txt"))
    ]
    jobs.append((folder / "iris" / "iris.csv", 3, []))
    jobs.append((folder / "csv" / "penguins.csv", 3, ["--standardize"]))
    print("\n## -k auto on public data\n")
    print_header("data", "classes", "chosen", "evidence", "fits", "seconds")
    for file, true_k, options in jobs:
        report, seconds = orta("fit", file, "-k", "auto", *options)
        choice = report["choice"]
        cells = [true_k, choice["k"], choice["evidence"], len(choice["scores"]), seconds_cell(seconds)]
        print_row(file.stem, *map(str, cells))


def print_generated(scratch: Path) -> None:
    random = np.random.default_rng(1)
    print("\n## -k auto on mixtures of 4,000 rows\n")
    print_header("columns", *(f"k = {k}" for k in MIXTURE_KS))
    for columns in MIXTURE_DIMENSIONS:
        choices = [choose(mixture(random, 4000, columns, k)[0], scratch) for k in MIXTURE_KS]
        print_row(str(columns), *(f"{choice['k']}, {choice['evidence']}" for choice in choices))
    print("\n## -k auto on noise\n")
    print_header("rows x columns", "uniform", "one Gaussian")
    for shape in NOISE_SHAPES:
        choices = [choose(draw(size=shape), scratch) for draw in (random.uniform, random.normal)]
        print_row(f"{shape[0]} x {shape[1]}", *(choice["evidence"] for choice in choices))


def print_scores(scratch: Path) -> None:
    random = np.random.default_rng(2)
    points, model, labels, classes = (scratch / name for name in ("x.npy", "m.orta", "labels.npy", "classes.npy"))
    print("\n## The whole of orta score, against scikit-learn's silhouette_score alone\n")
    print("Orta's silhouette is what the whole process takes beyond one that scores a sample of 3 rows.\n")
    times = ["Orta's process, s", "its silhouette, s", "scikit-learn, s", "over the process", "over the silhouette"]
    print_header("rows x columns", "metric", *times, "greatest difference")
    for rows, columns, metric in SILHOUETTE_JOBS:
        x, truth = mixture(random, rows, columns, 12)
        np.save(points, x)
        np.save(classes, truth)
        orta("fit", points, "-k", 10, "--metric", metric, "--model", model, "--labels", labels)
        job = ("score", model, points, "--truth", classes, "--silhouette-rows")
        report, _ = orta(*job, "all")  # builds the kernels
        seconds, rest = (min(orta(*job, sample)[1] for _ in range(3)) for sample in ("all", 3))
        found = np.load(labels)
        began = time.perf_counter()
        silhouette = metrics.silhouette_score(x, found, metric=metric)
        peer_seconds = time.perf_counter() - began
        scored = x / np.linalg.norm(x, axis=1, keepdims=True) if metric == "cosine" else x
        differences = (
            report["silhouette"] - silhouette,
            report["calinskiHarabasz"] / metrics.calinski_harabasz_score(scored, found) - 1,
            report["daviesBouldin"] - metrics.davies_bouldin_score(scored, found),
            report["adjustedRand"] - metrics.adjusted_rand_score(truth, found),
            report["normalizedMutualInformation"] - metrics.normalized_mutual_info_score(truth, found),
        )
        times = [*map(seconds_cell, (seconds, seconds - rest, peer_seconds))]
        times += [speedup_cell(peer_seconds / ours) for ours in (seconds, seconds - rest)]
        print_row(f"{rows} x {columns}", metric, *times, f"{max(map(abs, differences)):.0e}")


def mixture(random: np.random.Generator, rows: int, columns: int, k: int) -> tuple[Array, Array]:
    """Gaussians of unequal sizes and widths, whose centres are random but at least 6 apart."""
    centres: list[Array] = []
    while len(centres) < k:
        centre = random.normal(size=columns) * 7 * k ** (1 / columns) / columns**0.5
        if all(np.linalg.norm(centre - other) >= 6 for other in centres):
            centres.append(centre)
    truth = random.choice(k, rows, p=random.dirichlet(np.full(k, 10)))
    widths = random.uniform(0.7, 1.1, size=(k, 1))
    return np.array(centres)[truth] + widths[truth] * random.normal(size=(rows, columns)), truth


def choose(x: Array, scratch: Path) -> Report:
    np.save(scratch / "x.npy", x)
    return orta("fit", scratch / "x.npy", "-k", "auto")[0]["choice"]


def orta(*words: object) -> tuple[Report, float]:
    """Returns a command's JSON, and the seconds of its whole process."""
    began = time.perf_counter()
    done = subprocess.run([str(word) for word in (ORTA, *words, "--json")], capture_output=True, check=True)
    return json.loads(done.stdout), time.perf_counter() - began
