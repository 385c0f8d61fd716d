"""Lloyd's iterations from a given start, plus the final labels."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from peer import GPU_PEER, ITERATIONS, PEERS
from runner import Report, Runner, best_seconds
from table import print_header, print_row, print_speedups, ratio, seconds_cell, speedup_cell
from workloads import Workload


def float32(runner: Runner) -> None:
    compare(runner, runner.workloads(), PEERS)


def float64(runner: Runner) -> None:
    compare(runner, runner.wide_workloads(), ("sklearn-lloyd", "sklearn-elkan", "onedal"))


def jvm(runner: Runner) -> None:
    compare(replace(runner, device="jvm"), runner.workloads(), ("sklearn-lloyd", "sklearn-elkan"))


def gpu(runner: Runner) -> None:
    compare(runner, runner.workloads(), ("sklearn-lloyd", GPU_PEER))


def cosine(runner: Runner) -> None:
    compare(runner, runner.workloads(), ("faiss",), "cosine")


def compare(runner: Runner, workloads: Iterable[Workload], rivals: Sequence[str], metric: str = "euclidean") -> None:
    peers = [peer for peer in rivals if peer not in runner.skipped]
    print_header("workload", "orta", *peers, "fastest peer / orta")
    speedups = {}
    for workload in workloads:
        orta = runner.bench(workload, "--init", workload.start, "--max-iter", ITERATIONS, "--metric", metric)
        others = [runner.peer(peer, workload, "iterate" if metric == "euclidean" else metric) for peer in peers]
        fastest = min(filter(None, map(best_seconds, others)), default=None)
        speedups[workload.name] = ratio(fastest, best_seconds(orta))
        print_row(workload.name, *map(cell, [orta, *others]), speedup_cell(speedups[workload.name]))
    print_speedups(speedups)


def cell(report: Report | None) -> str:
    early = f" ({report['iterations']} iterations)" if report and report["iterations"] != ITERATIONS else ""
    return seconds_cell(best_seconds(report)) + early
