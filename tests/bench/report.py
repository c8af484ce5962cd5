"""The lines of the table, and how they are printed."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Sequence


@dataclass
class Line:
    name: str
    figure: float
    unit: str
    rounds: Sequence[float] = ()  # the figure as each round alone gives it
    detail: str = ""
    at_least: Optional[float] = None
    at_most: Optional[float] = None
    bar: Optional[tuple[str, str]] = None  # workload and solver, for the chart

    def markdown(self, plain: bool) -> str:
        target = met = spread = ""
        if self.at_least is not None:
            target = f"≥ {number(self.at_least)}{self.unit}"
            met = "yes" if self.figure >= self.at_least else "**no**"
        if self.at_most is not None:
            target = f"≤ {number(self.at_most)}{self.unit}"
            met = "yes" if self.figure <= self.at_most else "**no**"
        if len(self.rounds) > 1:
            spread = f"{number(min(self.rounds))}–{number(max(self.rounds))}"
        figure = number(self.figure) + self.unit
        return row(plain, self.name, figure, spread, target, met, self.detail)


def ratio(name: str, over: Sequence[float], under: Sequence[float], detail: str, *,
          at_least: Optional[float] = None, at_most: Optional[float] = None,
          bar: Optional[tuple[str, str]] = None, per: int = 1) -> Line:
    """One best time over another. `detail` has a {} for each, which is shown divided by `per`."""
    detail = detail.format(duration(min(over) / per), duration(min(under) / per))
    return Line(name, min(over) / min(under), "×", [a / b for a, b in zip(over, under)], detail,
                at_least, at_most, bar)


def row(plain: bool, name: str, figure: str, spread: str, target: str, met: str,
        detail: str) -> str:
    """A plain table has no columns for the target."""
    cells = [name, figure, spread, *([] if plain else [target, met]), detail]
    return "| " + " | ".join(cells) + " |"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size:
            return f"{number(seconds / size)} {unit}"
    return f"{number(seconds * 1e9)} ns"


def has_avx2() -> bool:
    return " avx2" in Path("/proc/cpuinfo").read_text()


def kernels() -> list[str]:
    """Those that this processor can run, the fastest first."""
    flags = set(Path("/proc/cpuinfo").read_text().split())
    needs = {"avx512": {"avx2", "avx512f", "avx512bw", "avx512cd"}, "avx2": {"avx2", "bmi2"},
             "portable": set()}
    return [kernel for kernel, needed in needs.items() if needed <= flags]


def hardware() -> str:
    info = Path("/proc/cpuinfo").read_text()
    model = (re.findall(r"model name\s*: (.*)", info) or [platform.machine()])[0]
    vectors = "AVX-512" if " avx512f" in info else "AVX2" if has_avx2() else "no AVX2"
    return f"{model}, {len(os.sched_getaffinity(0))} cores, {vectors}"


def header(words: str, rounds: int, plain: bool) -> str:
    return "\n".join([
        f"- Hardware: {hardware()}; load average {os.getloadavg()[0]:.1f} at the start.",
        f"- Word list: {words}.",
        f"- Times are the best of {rounds} interleaved rounds, or fewer on the slowest rows.",
        "  The spread runs from the lowest to the highest figure that one round gave.",
        "",
        row(plain, "Row", "Figure", "Spread", "Target", "Met", "Measured"),
        row(plain, "---", "---:", "---:", "---:", "---", "---"),
    ])
