"""The labels of all rows under the start centroids."""

from runner import Runner, best_seconds
from table import print_header, print_row, print_speedups, ratio, seconds_cell, speedup_cell

MANY_ROWS = 100_000


def compare(runner: Runner) -> None:
    peers = [peer for peer in ("sklearn-lloyd", "faiss", "onedal") if peer not in runner.skipped]
    print_header("workload", "rows", "orta", *peers, "fastest peer / orta")
    speedups = {}
    for workload in runner.workloads():
        orta = best_seconds(runner.bench(workload, "--init", workload.start, "--predict"))
        others = [best_seconds(runner.peer(peer, workload, "predict")) for peer in peers]
        speedup = ratio(min(filter(None, others), default=None), orta)
        print_row(workload.name, f"{workload.rows:,}", *map(seconds_cell, [orta, *others]), speedup_cell(speedup))
        if workload.rows >= MANY_ROWS:
            speedups[workload.name] = speedup
    print_speedups(speedups, f"workloads of {MANY_ROWS:,} rows or more")
