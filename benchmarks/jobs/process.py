"""A whole process that clusters the iris file, from its start to its exit."""

import sys
import time

from runner import HERE, ORTA, Runner
from table import print_header, print_row, ratio, seconds_cell, speedup_cell

IRIS = HERE.parent / "examples/iris.csv"


def compare(runner: Runner) -> None:
    orta = best_wall_seconds(runner, "orta", ORTA, "fit", IRIS, "-k", 3, "--device", runner.device)
    script = best_wall_seconds(runner, "sklearn", sys.executable, HERE / "sklearn_iris.py", IRIS)
    print_header("file", "orta", "sklearn", "sklearn / orta")
    print_row(IRIS.name, seconds_cell(orta), seconds_cell(script), speedup_cell(ratio(script, orta)))


def best_wall_seconds(runner: Runner, engine: str, *command: object) -> float | None:
    seconds = []
    for _ in range(1 + runner.repeats):
        began = time.perf_counter()
        if runner.run(f"{engine} on iris", *command) is None:
            return None
        seconds.append(time.perf_counter() - began)
    return min(seconds[1:])  # the first run may build Orta, and fills the file cache
