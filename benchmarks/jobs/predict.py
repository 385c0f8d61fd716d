"""The labels of all rows under the start centroids."""

from collections.abc import Iterable, Sequence

from runner import Runner, best_seconds
from table import print_header, print_row, print_speedups, ratio, seconds_cell, speedup_cell
from workloads import Workload

MANY_ROWS = 100_000


def float32(runner: Runner) -> None:
    compare(runner, runner.workloads(), ("sklearn-lloyd", "faiss", "onedal"))


def float64(runner: Runner) -> None:
    compare(runner, runner.wide_workloads(), ("sklearn-lloyd", "onedal"))


def compare(runner: Runner, workloads: Iterable[Workload], rivals: Sequence[str]) -> None:
    peers = [peer for peer in rivals if peer not in runner.skipped]
    print_header("workload", "rows", "orta", *peers, "fastest peer / orta")
    speedups = {}
    for workload in workloads:
        orta = best_seconds(runner.bench(workload, "--init", workload.start, "--max-iter", 0, "--predict"))
        others = [best_seconds(runner.peer(peer, workload, "predict")) for peer in peers]
        speedup = ratio(min(filter(None, others), default=None), orta)
        print_row(workload.name, f"{workload.rows:,}", *map(seconds_cell, [orta, *others]), speedup_cell(speedup))
        if workload.rows >= MANY_ROWS:
            speedups[workload.name] = speedup
    print_speedups(speedups, f"workloads of {MANY_ROWS:,} rows or more")
