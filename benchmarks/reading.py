"""Times loading a large CSV file, and the whole way from it to labels, against pandas and scikit-learn."""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from runner import ORTA

COLUMNS = 20
CLUSTERS = 16
ITERATIONS = 20
BLOCK_ROWS = 50_000
FORMATS = {"short": "%.4f", "long": "%.17g"}

PANDAS_LOAD = """
import json, sys, time, pandas
began = time.perf_counter()
frame = pandas.read_csv(sys.argv[1])
print(json.dumps({"readingSeconds": [time.perf_counter() - began], "rows": len(frame)}))
"""

PANDAS_JOB = f"""
import json, sys, pandas
from sklearn.cluster import KMeans
frame = pandas.read_csv(sys.argv[1]).drop(columns="id")
fit = KMeans({CLUSTERS}, n_init=1, max_iter={ITERATIONS}, tol=0, random_state=0).fit(frame)
pandas.DataFrame({{"cluster": fit.labels_}}).to_csv(sys.argv[2], index=False)
print(json.dumps({{"iterations": fit.n_iter_}}))
"""


@dataclass(frozen=True)
class Run:
    report: dict[str, Any]
    seconds: float
    peak_megabytes: float


def write_table(path: Path, number_format: str, size: int) -> None:
    """Writes an id column and overlapping blobs, which neither engine finishes within the iterations."""
    random = np.random.default_rng(0)
    centres = random.normal(0, 20, (4 * CLUSTERS, COLUMNS))
    draft = path.with_suffix(".tmp")
    with draft.open("w") as out:
        out.write(",".join(["id"] + [f"measure{column}" for column in range(COLUMNS)]) + "\n")
        first = 0
        while out.tell() < size:
            rows = centres[random.integers(len(centres), size=BLOCK_ROWS)] + random.normal(0, 30, (BLOCK_ROWS, COLUMNS))
            ids = np.arange(first, first + BLOCK_ROWS)
            np.savetxt(out, np.column_stack([ids, rows]), fmt=["%d"] + [number_format] * COLUMNS, delimiter=",")
            first += BLOCK_ROWS
    draft.rename(path)


def run(*command: object) -> Run:
    began = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return Run(json.loads(output), time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6)


def compare_loading(path: Path, repeats: int) -> None:
    # The least work that bench can do after reading.
    orta_load = [ORTA, "bench", path, "-k", 1, "--init", "random", "--max-iter", 0, "--device", "jvm", "--repeats", 1]
    for name, command in ("orta", [*orta_load, "--json"]), ("pandas", [sys.executable, "-c", PANDAS_LOAD, path]):
        runs = [run(*command) for _ in range(repeats)]
        seconds = min(done.report["readingSeconds"][0] for done in runs)
        numbers = runs[0].report["rows"] * (COLUMNS + 1) * 8 / 1e6
        peak = max(done.peak_megabytes for done in runs)
        print(f"  load   {name:8}{seconds:7.2f} s{peak:7.0f} MB at peak, for {numbers:.0f} MB of numbers")


def compare_whole(path: Path, repeats: int) -> None:
    labels = path.with_name("labels.csv")
    orta_job = [ORTA, "fit", path, "-k", CLUSTERS, "--max-iter", ITERATIONS, "--labels", labels, "--json"]
    for name, command in ("orta", orta_job), ("sklearn", [sys.executable, "-c", PANDAS_JOB, path, labels]):
        runs = [run(*command) for _ in range(repeats)]
        seconds = min(done.seconds for done in runs)
        peak = max(done.peak_megabytes for done in runs)
        print(f"  whole  {name:8}{seconds:7.2f} s{peak:7.0f} MB at peak, {runs[0].report['iterations']} iterations")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--digits", choices=FORMATS, action="append", help="4 decimals, or 17 digits; default: both")
    parser.add_argument("--job", choices=["load", "whole"], action="append", help="default: both")
    parser.add_argument("--folder", type=Path, default=Path("target/workloads"), help="where the tables are kept")
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=3, help="processes for each figure; the best counts")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for digits in arguments.digits or FORMATS:
        path = arguments.folder / f"table-{digits}-{arguments.megabytes}.csv"
        if not path.exists():
            write_table(path, FORMATS[digits], arguments.megabytes * 10**6)
        print(path.name)
        for job in arguments.job or ["load", "whole"]:
            (compare_loading if job == "load" else compare_whole)(path, arguments.repeats)


if __name__ == "__main__":
    main()
