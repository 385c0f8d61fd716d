#!/usr/bin/env python3
"""Run Orta and its peers in turn on the workloads, and print a Markdown table of seconds and ratios.

Each runs 20 iterations from the same start, and its best repeat counts. The exit status is 1 when any run failed.
"""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import workloads
from peer import PEERS

HERE = Path(__file__).resolve().parent
ITERATIONS = 20
LARGE = [name for name in workloads.WORKLOADS if name != "small"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    iterations: int
    device: str


@dataclass(frozen=True)
class Failure:
    reason: str


type Runs = dict[str, Timing | Failure]  # by engine


def run(command: list[str]) -> Timing | Failure:
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        return Failure(str(error))
    if done.returncode != 0:
        return Failure((done.stderr.strip() or f"exit status {done.returncode}").splitlines()[-1])
    report = json.loads(done.stdout)
    return Timing(min(report["seconds"]), report["iterations"], report.get("device", ""))


def measure(name: str, args: argparse.Namespace) -> Runs:
    points, start = args.folder / f"{name}.npy", args.folder / f"{name}.init.npy"
    if not (points.exists() and start.exists()):
        try:
            workloads.write(args.folder, name)
        except OSError as error:
            return dict.fromkeys(("orta", *PEERS), Failure(f"cannot write the workload: {error}"))
    job = f"-k {len(np.load(start))} --max-iter {ITERATIONS} --device {args.device} --json".split()
    commands = {"orta": [str(HERE.parent / "orta"), "bench", str(points), "--init", str(start), *job]}
    for peer in PEERS:
        python = args.onedal_python if peer == "onedal" else sys.executable
        commands[peer] = [python, str(HERE / "peer.py"), peer, str(points), "--iterations", str(ITERATIONS)]
    return {engine: run([*command, "--repeats", str(args.repeats)]) for engine, command in commands.items()}


def ratio(runs: Runs) -> float | None:
    """The fastest peer's time over Orta's."""
    orta = runs["orta"]
    peers = [result.seconds for peer in PEERS if isinstance(result := runs[peer], Timing)]
    return min(peers) / orta.seconds if peers and isinstance(orta, Timing) else None


def cell(result: Timing | Failure) -> str:
    if isinstance(result, Failure):
        return "failed"
    early = "" if result.iterations == ITERATIONS else f" ({result.iterations} iterations)"
    return f"{result.seconds:.4f}{early}"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_summary(results: dict[str, Runs]) -> None:
    ratios = [value for name in LARGE if name in results and (value := ratio(results[name])) is not None]
    if ratios:
        print(
            f"\nOver {len(ratios)} of the {len(LARGE)} large workloads: "
            f"geometric mean {geometric_mean(ratios):.2f}x, lowest {min(ratios):.2f}x."
        )
    devices = {orta.device for runs in results.values() if isinstance(orta := runs["orta"], Timing)}
    if devices:
        print(f"\nOrta ran on: {', '.join(sorted(devices))}.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=f"default: {', '.join(workloads.WORKLOADS)}")
    parser.add_argument(
        "--folder", type=Path, default=HERE.parent / "target/workloads", help="where workloads are kept"
    )
    parser.add_argument("--onedal-python", default=sys.executable, help="the Python that has scikit-learn-intelex")
    parser.add_argument("--repeats", type=int, default=3, help="fits per engine and workload (default: 3)")
    parser.add_argument("--device", default="auto", help="Orta's --device (default: auto)")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in workloads.WORKLOADS]:
        parser.error(f"unknown workload: {', '.join(unknown)}")

    print_row("workload", "orta", *PEERS, "fastest peer / orta")
    print_row("---", *["---:"] * (len(PEERS) + 2))
    results: dict[str, Runs] = {}
    for name in args.names or workloads.WORKLOADS:
        runs = results[name] = measure(name, args)
        speedup = ratio(runs)
        print_row(name, *map(cell, runs.values()), "-" if speedup is None else f"{speedup:.2f}x")
    print_summary(results)

    failures = [
        f"- {engine} on {name}: {result.reason}"
        for name, runs in results.items()
        for engine, result in runs.items()
        if isinstance(result, Failure)
    ]
    if failures:
        print("\nThese runs failed, and are in no ratio:\n", *failures, sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
