"""Mini-batch k-means, Kohonen's rule and Gaussian mixtures, against scikit-learn."""

import json
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.cluster import MiniBatchKMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from runner import ORTA, Report
from table import print_header, print_row, seconds_cell, speedup_cell
from workloads import Array, find_or_write

type Problem = tuple[str, Path, int]  # a name, a .npy file and k

PUBLIC = {
    "birch1": ("franti/birch1.txt", None, 100),
    "skin": ("large/skin_segmentation.csv", ",", 32),
    "sift5k": ("large/sift5k.tsv", None, 16),
}
STREAMED = ("table", "uniform", "descriptors", "patches")
MIXED = {"table": 8, "descriptors": 64, "patches": 8}
PEER_BATCH = 1024  # scikit-learn's default
EM_ITERATIONS = 5
SEEDS = range(3)
PEER_REPEATS = 3
MOST_KOHONEN_VALUES = 1_000_000  # it runs on one thread


def run(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        public = list(public_problems(folder, scratch))
        made = {name: find_or_write(scratch, name) for name in STREAMED}
        streams([*public, *((name, workload.points, workload.k) for name, workload in made.items())])
        mixtures([*public, *((name, made[name].points, k) for name, k in MIXED.items())], scratch)


def public_problems(folder: Path, scratch: Path) -> Iterator[Problem]:
    for name, (file, delimiter, k) in PUBLIC.items():
        rows = np.loadtxt(folder / file, delimiter=delimiter, skiprows=int(file.endswith(".csv")))
        np.save(scratch / f"{name}.npy", rows if name == "birch1" else rows[:, :-1])  # a class or an id comes last
        yield name, scratch / f"{name}.npy", k


def orta(*words: object) -> Report:
    command = [str(word) for word in (ORTA, *words, "--json")]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True).stdout)


def timed[T](job: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = job()
    return time.perf_counter() - began, result


def repeats_for(rows: Array, k: int) -> int:
    """A short job needs more repeats to warm up the JVM."""
    return max(20, min(300, int(2e10 / (len(rows) * k * (rows.shape[1] + 16)))))


def shape(rows: Array, k: int) -> str:
    return f"{len(rows):,} x {rows.shape[1]}, {k}"


def streams(problems: list[Problem]) -> None:
    print("\n### Learning from a stream\n")
    print(f"Times and inertias over those of Orta's mini-batches. Inertias are means of {len(SEEDS)} seeds.\n")
    print_header("data", "n x d, k", "Orta, seconds", "`partial_fit`", "`fit`", "Kohonen")
    for problem in problems:
        compare_stream(*problem)


def compare_stream(name: str, points: Path, k: int) -> None:
    rows = np.load(points)

    def learnt(method: str, repeats: int) -> tuple[float, float]:
        job = ("learn", points, "-k", k, "--method", method)
        seconds = min(orta(*job, "--estimate", "--repeats", repeats)["seconds"])
        return seconds, fmean(orta(*job, "--seed", seed)["inertia"] for seed in SEEDS)

    def peer(job: Callable[[Array, int, int], MiniBatchKMeans]) -> tuple[float, float]:
        runs = [timed(partial(job, rows, k, seed)) for seed in SEEDS]
        return min(seconds for seconds, _ in runs), fmean(-model.score(rows) for _, model in runs)

    seconds, inertia = learnt("minibatch", repeats_for(rows, k))
    small = rows.size <= MOST_KOHONEN_VALUES
    others = [peer(one_pass), peer(whole_fit), learnt("kohonen", 5) if small else None]
    cells = [f"{speedup_cell(other[0] / seconds)}, {other[1] / inertia:.3f}" if other else "-" for other in others]
    print_row(name, shape(rows, k), seconds_cell(seconds), *cells)


def whole_fit(rows: Array, k: int, seed: int) -> MiniBatchKMeans:
    return MiniBatchKMeans(k, compute_labels=False, random_state=seed).fit(rows)


def one_pass(rows: Array, k: int, seed: int) -> MiniBatchKMeans:
    """The first batch is as large as the sample that `fit` seeds from."""
    model = MiniBatchKMeans(k, compute_labels=False, random_state=seed)
    first = 3 * max(PEER_BATCH, k)
    model.partial_fit(rows[:first])
    for start in range(first, len(rows), PEER_BATCH):
        model.partial_fit(rows[start : start + PEER_BATCH])
    return model


def mixtures(problems: list[Problem], scratch: Path) -> None:
    print("\n### Gaussian mixtures\n")
    print(f"Seconds for {EM_ITERATIONS} iterations from the same start, and the log-likelihoods' relative gap.\n")
    print_header("data", "n x d, k", "covariance", "Orta", "scikit-learn", "scikit-learn / Orta", "gap")
    for name, points, k in problems:
        start = scratch / "start.npy"
        orta("fit", points, "-k", k, "--max-iter", 10, "--centroids", start)
        for covariance in ("diag", "spherical"):
            compare_mixture(name, points, k, covariance, start)


def compare_mixture(name: str, points: Path, k: int, covariance: str, start: Path) -> None:
    rows = np.load(points)
    job = ("mixture", points, "-k", k, "--init", start, "--covariance", covariance)
    first = orta(*job, "--max-iter", 0)
    ours = orta(*job, "--max-iter", EM_ITERATIONS, "--tol", 0, "--repeats", repeats_for(rows, k * EM_ITERATIONS))
    precisions = 1 / np.array(first["variances"])
    peer = GaussianMixture(
        k,
        covariance_type=covariance,
        max_iter=EM_ITERATIONS,
        tol=0,
        weights_init=np.array(first["weights"], rows.dtype),
        means_init=np.array(first["centroids"], rows.dtype),
        precisions_init=(precisions if covariance == "diag" else precisions[:, 0]).astype(rows.dtype),
    )
    seconds = min(ours["seconds"])
    try:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            theirs = min(timed(lambda: peer.fit(rows))[0] for _ in range(PEER_REPEATS))
    except ValueError:  # its variances cancel, and can come out negative
        print_row(name, shape(rows, k), covariance, seconds_cell(seconds), "failed", "-", "-")
        return
    gap = abs(peer.score_samples(rows).sum(dtype=np.float64) / ours["logLikelihood"] - 1)
    times = [seconds_cell(seconds), seconds_cell(theirs), speedup_cell(theirs / seconds)]
    print_row(name, shape(rows, k), covariance, *times, f"{gap:.0e}")
