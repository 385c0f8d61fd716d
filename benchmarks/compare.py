#!/usr/bin/env python3
"""Run Orta and its peers in turn, and print a Markdown table of seconds and ratios for each job.

The exit status is 1 when any run failed.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from jobs import faiss_default, iterate, memory, predict, process, seeded
from peer import PEERS
from runner import HERE, Runner
from workloads import RECIPES, SHAPES, WORKLOADS

JOBS: dict[str, Callable[[Runner], None]] = {
    "iterate": iterate.float32,
    "float64": iterate.float64,
    "cosine": iterate.cosine,
    "seed": seeded.seed,
    "converge": seeded.converge,
    "faiss-default": faiss_default.compare,
    "predict": predict.float32,
    "predict64": predict.float64,
    "jvm": iterate.jvm,
    "gpu": iterate.gpu,
    "process": process.compare,
    "memory": memory.measure,
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="WORKLOAD", help=f"any of {', '.join(RECIPES)} (default: the first ten)")
    add("--job", action="append", choices=[*JOBS, "all"], help="may be repeated; all leaves out gpu (default: iterate)")
    add("--shapes", action="store_true", help="run the extra shapes, beside any workloads that are named")
    add("--skip", action="append", default=[], choices=PEERS, help="a peer to leave out; may be repeated")
    add("--folder", type=Path, default=HERE.parent / "target/workloads", help="where workloads are kept")
    add("--onedal-python", default=sys.executable, help="the Python that has scikit-learn-intelex")
    add("--repeats", type=int, default=5, help="runs per engine and workload; the best counts (default: 5)")
    add("--seeds", type=int, default=3, help="seeds of the jobs seed and converge (default: 3)")
    add("--device", default="auto", help="Orta's --device (default: auto)")
    args = parser.parse_intermixed_args()
    if unknown := [name for name in args.names if name not in RECIPES]:
        parser.error(f"unknown workload: {', '.join(unknown)}")
    if min(args.repeats, args.seeds) < 1:
        parser.error("--repeats and --seeds must be at least 1")
    return args


def run_job(job: str, args: argparse.Namespace) -> bool:
    """Returns whether every run succeeded."""
    print(f"## {job}\n")
    with TemporaryDirectory() as scratch:
        runner = Runner(
            names=[*args.names, *(SHAPES if args.shapes else [])] or list(WORKLOADS),
            folder=args.folder,
            scratch=Path(scratch),
            repeats=args.repeats,
            seeds=range(args.seeds),
            device=args.device,
            skipped=args.skip,
            onedal_python=args.onedal_python,
        )
        JOBS[job](runner)
    if runner.devices:
        print(f"\nOrta ran on: {', '.join(sorted(runner.devices))}.")
    if runner.failures:
        print("\nThese runs failed, and are in no ratio:\n", *(f"- {line}" for line in runner.failures), sep="\n")
    print()
    return not runner.failures


def main() -> int:
    args = parse()
    jobs = args.job or ["iterate"]
    succeeded = [run_job(job, args) for job in ([job for job in JOBS if job != "gpu"] if "all" in jobs else jobs)]
    return 0 if all(succeeded) else 1


if __name__ == "__main__":
    sys.exit(main())
