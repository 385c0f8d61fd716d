"""Markdown tables, printed row by row as the runs end."""

from statistics import geometric_mean


def print_header(first: str, *others: str) -> None:
    print_row(first, *others)
    print_row("---", *["---:"] * len(others))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def ratio(numerator: float | None, denominator: float | None) -> float | None:
    return numerator / denominator if numerator is not None and denominator else None


def seconds_cell(seconds: float | None) -> str:
    return "failed" if seconds is None else f"{seconds:#.4g}"


def speedup_cell(speedup: float | None) -> str:
    return "-" if speedup is None else f"{speedup:.2f}x"


def inertia_cells(orta: float | None, peer: float | None) -> list[str]:
    """Orta's, the peer's, and the first over the second."""
    relative = ratio(orta, peer)
    both = ["-" if inertia is None else f"{inertia:.6g}" for inertia in (orta, peer)]
    return [*both, "-" if relative is None else f"{relative:.4f}"]


def print_speedups(by_workload: dict[str, float | None], scope: str = "large workloads") -> None:
    if speedups := _of_large(by_workload):
        mean, lowest = geometric_mean(speedups), min(speedups)
        print(f"\nOver {len(speedups)} {scope}: geometric mean {mean:.2f}x, lowest {lowest:.2f}x.")


def print_inertias(by_workload: dict[str, float | None]) -> None:
    if ratios := _of_large(by_workload):
        print(
            f"Orta's inertia over the peer's: geometric mean {geometric_mean(ratios):.4f}, highest {max(ratios):.4f}."
        )


def _of_large(by_workload: dict[str, float | None]) -> list[float]:
    return [value for name, value in by_workload.items() if name != "small" and value is not None]
