#!/usr/bin/env python3
"""Time one peer on one task, data already in memory, and print one line of JSON.

iterate: Lloyd iterations from the start, plus the final labels.
default: the peer's own default job, with its seeding, plus the final labels.
cosine: the same as iterate, in FAISS's spherical mode.
predict: the labels of all rows under the start.
seed: scikit-learn's k-means++ alone.
"""

import argparse
import json
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

for slow_setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # they hold OpenBLAS to older kernels
    os.environ.pop(slow_setting, None)

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

type Array = NDArray[Any]

PEERS = ("sklearn-lloyd", "sklearn-elkan", "faiss", "onedal")
GPU_PEER = "triton"
ITERATIONS = 20


@dataclass(frozen=True)
class Result:
    centroids: Array
    labels: Array | None = None
    iterations: int = 0


type Task = Callable[[], Result]  # only the call is timed


def scikit_task(peer: str, task: str, x: Array, start: Array, seed: int) -> Task:
    if peer == "onedal":
        from sklearnex.cluster import KMeans
    else:
        from sklearn.cluster import KMeans
    algorithm = "elkan" if peer == "sklearn-elkan" else "lloyd"

    def fit(**options: Any) -> Result:
        model = KMeans(len(start), n_init=1, algorithm=algorithm, **options).fit(x)
        return Result(model.cluster_centers_, model.labels_, int(model.n_iter_))

    if task == "iterate":
        return lambda: fit(init=start, max_iter=ITERATIONS, tol=0)
    if task == "default":
        return lambda: fit(random_state=seed)
    # Only a fitted model predicts. This fit keeps the start, which is doubled because oneDAL needs more than k rows.
    model = KMeans(len(start), n_init=1, init=start, max_iter=1).fit(np.tile(start, (2, 1)))
    return lambda: Result(model.cluster_centers_, model.predict(x))


def faiss_task(task: str, x: Array, start: Array) -> Task:
    import faiss

    def fit(init: Array | None, **options: int) -> Result:
        model = faiss.Kmeans(x.shape[1], len(start), **options)
        model.train(x, init_centroids=init)
        return Result(model.centroids, model.assign(x)[1], model.cp.niter)

    if task == "iterate":  # by default FAISS trains on 256 rows per centroid
        return lambda: fit(start, niter=ITERATIONS, max_points_per_centroid=len(x))
    if task == "cosine":  # it expects unit vectors, and is given them untimed
        faiss.normalize_L2(x)
        return lambda: fit(start, niter=ITERATIONS, max_points_per_centroid=len(x), spherical=True)
    if task == "default":
        return lambda: fit(None)
    index = faiss.IndexFlatL2(x.shape[1])
    index.add(start)
    return lambda: Result(start, index.search(x, 1)[1].ravel())


def gpu_task(x: Array, start: Array) -> Task:
    import gpu_peer

    return lambda: Result(*gpu_peer.fit(x, start, ITERATIONS), ITERATIONS)


def seeding_task(x: Array, k: int, seed: int) -> Task:
    from sklearn.cluster import kmeans_plusplus

    return lambda: Result(kmeans_plusplus(x, k, random_state=seed)[0])


def inertia(x: Array, centroids: Array, labels: Array, block: int = 20_000) -> float:
    wide = centroids.astype(np.float64)
    return sum(float(((x[i : i + block] - wide[labels[i : i + block]]) ** 2).sum()) for i in range(0, len(x), block))


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", choices=(*PEERS, GPU_PEER))
    parser.add_argument("points", type=Path, metavar="DIR/NAME.npy", help="the start is DIR/NAME.init.npy")
    parser.add_argument("--task", choices=("iterate", "cosine", "default", "predict", "seed"), default="iterate")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0, help="scikit-learn's random_state")
    parser.add_argument("--centroids", type=Path, metavar="FILE.npy", help="write the centroids here")
    args = parser.parse_args()
    if args.task == "seed" and not args.peer.startswith("sklearn"):
        parser.error("only scikit-learn has the task seed")
    if args.task == "cosine" and args.peer != "faiss":
        parser.error("only FAISS has the task cosine")
    if args.peer == GPU_PEER and args.task != "iterate":
        parser.error(f"{GPU_PEER} has only the task iterate")
    return args


def main() -> None:
    args = parse()
    x, start = np.load(args.points), np.load(args.points.with_suffix(".init.npy"))
    if args.task == "seed":
        task = seeding_task(x, len(start), args.seed)
    elif args.peer == GPU_PEER:
        task = gpu_task(x, start)
    elif args.peer == "faiss":
        task = faiss_task(args.task, x, start)
    else:
        task = scikit_task(args.peer, args.task, x, start, args.seed)
    seconds = []
    for _ in range(args.repeats):
        began = time.perf_counter()
        result = task()
        seconds.append(time.perf_counter() - began)
    if args.centroids:
        np.save(args.centroids, result.centroids)
    report: dict[str, object] = {"seconds": seconds, "iterations": result.iterations}
    if result.labels is not None:
        report["inertia"] = inertia(x, result.centroids, result.labels)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
