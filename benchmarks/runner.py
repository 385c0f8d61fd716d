"""Runs Orta and the peers as processes, and keeps the failures for the end of the report."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from workloads import Workload, find_or_write

type Report = dict[str, Any]  # the JSON that Orta or peer.py prints

HERE = Path(__file__).resolve().parent
ORTA = Path(os.environ.get("ORTA", HERE.parent / "orta"))
SMALL_REPEATS = 2000  # a few fits of a millisecond warm up no engine


def best_seconds(report: Report | None) -> float | None:
    return min(report["seconds"]) if report else None


@dataclass(frozen=True)
class Runner:
    """A run that fails returns None."""

    names: Sequence[str]
    folder: Path
    scratch: Path
    repeats: int
    seeds: range
    device: str
    skipped: Sequence[str]
    onedal_python: str
    failures: list[str] = field(default_factory=list)
    devices: set[str] = field(default_factory=set)

    def workloads(self) -> Iterator[Workload]:
        for name in self.names:
            try:
                yield find_or_write(self.folder, name)
            except OSError as error:
                self.failures.append(f"{name}: cannot write the workload: {error}")

    def wide_workloads(self) -> Iterator[Workload]:
        """The same as float64. Each takes the place of the one before."""
        return (workload.as_float64(self.scratch) for workload in self.workloads())

    def bench(self, workload: Workload, *options: object) -> Report | None:
        return self._orta("bench", workload, "--repeats", self._repeats(workload), *options)

    def fit(self, workload: Workload, *options: object) -> Report | None:
        return self._orta("fit", workload, *options)

    def peer(self, peer: str, workload: Workload, task: str, *options: object) -> Report | None:
        python = self.onedal_python if peer == "onedal" else sys.executable
        job = [peer, workload.points, "--task", task, "--repeats", self._repeats(workload), *options]
        output = self.run(f"{peer} on {workload.name}", python, HERE / "peer.py", *job)
        return None if output is None else json.loads(output)

    def run(self, label: str, *command: object) -> str | None:
        """Returns the command's standard output."""
        try:
            done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
        except OSError as error:
            self.failures.append(f"{label}: {error}")
            return None
        if done.returncode != 0:
            reason = (done.stderr.strip() or f"exit status {done.returncode}").splitlines()[-1]
            self.failures.append(f"{label}: {reason}")
            return None
        return done.stdout

    def _orta(self, command: str, workload: Workload, *options: object) -> Report | None:
        job = [workload.points, "-k", workload.k, "--device", self.device, "--json", *options]
        output = self.run(f"orta on {workload.name}", ORTA, command, *job)
        if output is None:
            return None
        report = json.loads(output)
        self.devices.add(report["device"])
        return report

    def _repeats(self, workload: Workload) -> int:
        return max(self.repeats, SMALL_REPEATS) if workload.name == "small" else self.repeats
