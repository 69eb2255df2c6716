"""Compares each call's cost on the large tenant with its cost on the small one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bench.report import format_table
from bench.scale.cases import BASELINE_CASE
from bench.scale.costs import Call, Cost

MAX_RELATIVE_COST = 25
# The large tenant has ten times the history, so its indexes are one or two levels deeper.
MAX_BUFFER_GROWTH = 2
NOISE_BUFFERS = 20

_LEGEND = (
    "Each figure is the minimum of several calls on the large tenant. Holds is the time as a multiple of a\n"
    "plain hold's: in SQL for functions and jobs, and over HTTP for other calls."
)
_HEADER = "Kind", "Call", "ms", "Holds", "Time, large/small", "Buffers", "Buffers, large/small", "Note"

Costs = Mapping[Call, Cost]


@dataclass(frozen=True)
class Comparison:
    call: Call
    large: Cost
    small: Cost
    relative_cost: float  # The duration on the large tenant, divided by that of a plain hold.

    def __str__(self) -> str:
        return f"`{self.call.subject}`" + (f", {self.call.case}" if self.call.case else "")

    @property
    def is_growing(self) -> bool:
        max_buffers = MAX_BUFFER_GROWTH * self.small.buffers + NOISE_BUFFERS
        return not self.call.is_bulk and self.large.buffers > max_buffers

    @property
    def is_cost_limited(self) -> bool:
        """Pages and commands are exempt, because most of their time is in Chromium or Python's startup."""
        return not self.call.is_bulk and self.call.kind not in ("page", "command")

    @property
    def is_expensive(self) -> bool:
        return self.is_cost_limited and self.relative_cost > MAX_RELATIVE_COST


def compare_costs(large_costs: Costs, small_costs: Costs) -> list[Comparison]:
    """Returns a comparison for each call, in descending order of relative cost."""
    baseline_ms = {call.kind: cost.ms for call, cost in large_costs.items() if call.case == BASELINE_CASE}
    baseline_ms["job"] = baseline_ms["function"]
    comparisons = (
        Comparison(call, cost, small_costs[call], cost.ms / baseline_ms.get(call.kind, baseline_ms["route"]))
        for call, cost in large_costs.items()
    )
    return sorted(comparisons, key=lambda comparison: -comparison.relative_cost)


def _format_cells(comparison: Comparison) -> tuple[str, ...]:
    large, small = comparison.large, comparison.small
    notes = {
        "bulk": comparison.call.is_bulk,
        "**grows**": comparison.is_growing,
        "**expensive**": comparison.is_expensive,
    }
    return (
        comparison.call.kind,
        str(comparison),
        f"{large.ms:,.1f}",
        f"{comparison.relative_cost:,.1f}",
        f"{large.ms / small.ms:.1f}",
        f"{large.buffers:,}",
        f"{large.buffers / small.buffers:.1f}" if small.buffers else "",
        ", ".join(note for note, is_applicable in notes.items() if is_applicable),
    )


def format_comparisons(comparisons: Iterable[Comparison]) -> str:
    return f"{_LEGEND}\n\n{format_table(_HEADER, map(_format_cells, comparisons))}"
