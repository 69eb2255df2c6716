"""The Markdown report."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from time import monotonic

_STARTED_AT = monotonic()


@dataclass(frozen=True)
class Measurement:
    """The result of one timed run, or the medians of several."""

    rate: float
    cpu_microseconds: tuple[float, ...]  # Per request: PostgreSQL, web processes, client.
    p99_ms: float | None = None
    workers: int | None = None

    def __str__(self) -> str:
        return f"{self.rate:,.0f}/s" + (f", p99 {self.p99_ms:,.1f} ms" if self.p99_ms else "")


def calculate_median(measurements: Sequence[Measurement]) -> Measurement:
    return Measurement(
        median(measurement.rate for measurement in measurements),
        tuple(map(median, zip(*(measurement.cpu_microseconds for measurement in measurements), strict=True))),
        median(measurement.p99_ms or 0 for measurement in measurements) or None,
        measurements[0].workers,
    )


@dataclass(frozen=True)
class Row:
    label: str
    result: str
    baseline: str = ""
    ratio: float | None = None
    target: str = ""
    is_met: bool | None = None
    measurements: Mapping[str, Measurement] = field(default_factory=dict)


def build_ratio_row(
    label: str,
    measurements: Mapping[str, Measurement],
    min_ratio: float,
    extra_target: str = "",
    is_extra_target_met: bool = True,
) -> Row:
    """Compares the rate of the first measurement with that of the second."""
    (_, subject), (name, reference) = measurements.items()
    ratio = subject.rate / reference.rate
    target = f"{min_ratio:g}x" + (f", {extra_target}" if extra_target else "")
    return Row(
        label,
        str(subject),
        f"{name}: {reference}",
        ratio,
        target,
        ratio >= min_ratio and is_extra_target_met,
        measurements,
    )


def log_progress(text: str) -> None:
    print(f"[{monotonic() - _STARTED_AT:4.0f} s] {text}", file=sys.stderr, flush=True)


def format_table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *lines))


def format_report(rows: Sequence[Row]) -> str:
    status_labels = {True: "yes", False: "**no**", None: ""}
    results = [
        (
            row.label,
            row.result,
            row.baseline,
            f"{row.ratio:.2f}x" if row.ratio else "",
            row.target,
            status_labels[row.is_met],
        )
        for row in rows
    ]
    cpu_rows = [
        (
            row.label,
            name,
            str(measurement.workers or ""),
            *(f"{microseconds:,.0f}" for microseconds in measurement.cpu_microseconds),
        )
        for row in rows
        for name, measurement in row.measurements.items()
    ]
    parts = [format_table(("Measure", "Slotkeeper", "Baseline", "Ratio", "Target", "Met"), results)]
    if cpu_rows:
        parts += [
            "CPU microseconds per request. Web includes Slotkeeper's worker, or the yardstick's Redis.",
            format_table(
                ("Measure", "System", "Web processes", "PostgreSQL", "Web", "wrk or pgbench"), cpu_rows
            ),
        ]
    return "\n\n".join(parts)
