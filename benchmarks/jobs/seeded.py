"""The jobs that depend on a seed, against scikit-learn: k-means++ alone, and a whole fit."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from runner import Runner
from table import (
    inertia_cells,
    print_header,
    print_inertias,
    print_row,
    print_speedups,
    ratio,
    seconds_cell,
    speedup_cell,
)
from workloads import Workload

PEER = "sklearn-lloyd"
TO_TOLERANCE = ("--tol", "1e-4", "--refine", "off")


@dataclass(frozen=True)
class Outcome:
    seconds: float
    inertia: float


type Trial = Callable[[Runner, Workload, int], Outcome | None]  # the last argument is the seed


def seed(runner: Runner) -> None:
    compare(runner, orta_seeding, peer_seeding)


def converge(runner: Runner) -> None:
    compare(runner, orta_fit, peer_fit)


# Orta iterates from both sides' centres, so that only the seeding differs in the final inertia.
def orta_seeding(runner: Runner, workload: Workload, seed: int) -> Outcome | None:
    centres = runner.scratch / "centres.npy"
    timed = runner.bench(workload, "--init", "kmeans++", "--seed", seed, "--max-iter", 0, "--centroids", centres)
    final = timed and runner.fit(workload, "--init", centres, *TO_TOLERANCE)
    return Outcome(min(timed["seedingSeconds"]), final["inertia"]) if timed and final else None


def peer_seeding(runner: Runner, workload: Workload, seed: int) -> Outcome | None:
    centres = runner.scratch / "centres.npy"
    timed = runner.peer(PEER, workload, "seed", "--seed", seed, "--centroids", centres)
    final = timed and runner.fit(workload, "--init", centres, *TO_TOLERANCE)
    return Outcome(min(timed["seconds"]), final["inertia"]) if timed and final else None


def orta_fit(runner: Runner, workload: Workload, seed: int) -> Outcome | None:
    report = runner.bench(workload, "--seed", seed, *TO_TOLERANCE)
    return Outcome(min(report["seconds"]), report["inertia"]) if report else None


def peer_fit(runner: Runner, workload: Workload, seed: int) -> Outcome | None:
    report = runner.peer(PEER, workload, "default", "--seed", seed)
    return Outcome(min(report["seconds"]), report["inertia"]) if report else None


def compare(runner: Runner, orta: Trial, peer: Trial) -> None:
    print(f"Total seconds and mean final inertia over {len(runner.seeds)} seeds.\n")
    print_header("workload", "orta", "sklearn", "sklearn / orta", "orta inertia", "sklearn inertia", "inertia ratio")
    speedups, inertias = {}, {}
    for workload in runner.workloads():
        our_seconds, our_inertia = over_seeds(runner, workload, orta)
        their_seconds, their_inertia = over_seeds(runner, workload, peer)
        speedup = speedups[workload.name] = ratio(their_seconds, our_seconds)
        inertias[workload.name] = ratio(our_inertia, their_inertia)
        times = [seconds_cell(our_seconds), seconds_cell(their_seconds), speedup_cell(speedup)]
        print_row(workload.name, *times, *inertia_cells(our_inertia, their_inertia))
    print_speedups(speedups)
    print_inertias(inertias)


def over_seeds(runner: Runner, workload: Workload, trial: Trial) -> tuple[float, float] | tuple[None, None]:
    """The total seconds and the mean inertia, unless a seed fails."""
    outcomes = []
    for seed in runner.seeds:
        if (outcome := trial(runner, workload, seed)) is None:
            return None, None
        outcomes.append(outcome)
    return sum(outcome.seconds for outcome in outcomes), fmean(outcome.inertia for outcome in outcomes)
