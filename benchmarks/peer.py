#!/usr/bin/env python3
"""Time one peer on one workload, data already in memory, and print one line of JSON.

The job is a number of Lloyd iterations from NAME.init.npy, plus the final labels.
"""

import argparse
import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

for slow_setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # they hold OpenBLAS to older kernels
    os.environ.pop(slow_setting, None)

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

type Array = NDArray[Any]
type Result = tuple[Array, Array, int]  # centroids, labels, iterations made
type Fit = Callable[[Array, Array, int], Result]  # points, start, iterations

PEERS = ("sklearn-lloyd", "sklearn-elkan", "faiss", "onedal")


def scikit(estimator: Any, algorithm: str) -> Fit:
    def fit(x: Array, start: Array, iterations: int) -> Result:
        model = estimator(len(start), n_init=1, algorithm=algorithm, init=start, max_iter=iterations, tol=0).fit(x)
        return model.cluster_centers_, model.labels_, int(model.n_iter_)

    return fit


def load(peer: str) -> Fit:
    if peer == "onedal":
        import sklearnex.cluster

        return scikit(sklearnex.cluster.KMeans, "lloyd")
    if peer != "faiss":
        import sklearn.cluster

        return scikit(sklearn.cluster.KMeans, peer.removeprefix("sklearn-"))
    import faiss

    def fit(x: Array, start: Array, iterations: int) -> Result:
        # By default FAISS trains on 256 rows per centroid.
        model = faiss.Kmeans(x.shape[1], len(start), niter=iterations, max_points_per_centroid=len(x))
        model.train(x, init_centroids=start)
        return model.centroids, model.assign(x)[1], model.cp.niter

    return fit


def inertia(x: Array, centroids: Array, labels: Array, block: int = 20_000) -> float:
    wide = centroids.astype(np.float64)
    return sum(float(((x[i : i + block] - wide[labels[i : i + block]]) ** 2).sum()) for i in range(0, len(x), block))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("points", type=Path, metavar="DIR/NAME.npy")
    parser.add_argument("--iterations", type=int, default=20)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    x, start = np.load(args.points), np.load(args.points.with_suffix(".init.npy"))
    fit, seconds = load(args.peer), []
    for _ in range(args.repeats):
        began = time.perf_counter()
        centroids, labels, iterations = fit(x, start, args.iterations)
        seconds.append(time.perf_counter() - began)
    print(json.dumps({"seconds": seconds, "iterations": iterations, "inertia": inertia(x, centroids, labels)}))


if __name__ == "__main__":
    main()
