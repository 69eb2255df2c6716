"""Collects the results of an import's SQL calls, and formats them for the terminal."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from slotkeeper.cli.output import replace_control_characters

MAX_ERRORS = 100


@dataclass
class ImportReport:
    row_counts: Counter[str] = field(default_factory=Counter)
    unused_columns: list[str] = field(default_factory=list)
    lines_by_note: defaultdict[tuple[str, str], list[int]] = field(default_factory=lambda: defaultdict(list))
    errors: list[dict[str, Any]] = field(default_factory=list)

    def add_result(self, result: dict[str, Any]) -> None:
        """Add a result of booking_ops.begin_import or booking_ops.import_rows."""
        self.errors += result["mistakes"]
        self.unused_columns += result.get("unused_columns", [])
        for status in ("added", "updated", "present", "skipped"):
            self.row_counts[status] += result.get(status, 0)
        for note in result.get("notes", []):
            self.lines_by_note[note["status"], note["note"]].append(note["line"])

    def format_summary(self, *, dry_run: bool) -> str:
        counts = self.row_counts
        summary = f"{counts['added']:,} {'to add' if dry_run else 'added'}, {counts['present']:,} unchanged"
        if counts["updated"]:
            summary += f", {counts['updated']:,} {'to update' if dry_run else 'updated'}"
        if counts["skipped"]:
            summary += f", {counts['skipped']:,} skipped"
        lines = [summary + (". A dry run, so nothing was written." if dry_run else ".")]
        for (status, note), line_numbers in self.lines_by_note.items():
            prefix = "Skipped" if status == "skipped" else "Note on"
            lines.append(f"{prefix} {_format_line_ranges(line_numbers)}: {note}.")
        return _join_lines(lines + self._format_unused_columns())

    def format_errors(self) -> str:
        lines = []
        for error in self.errors[:MAX_ERRORS]:
            column = f", column {error['column']!r}" if error["column"] else ""
            value = f"{error['value']!r} " if "value" in error else ""
            lines.append(f"line {error['line']}{column}: {value}{error['message']}")
        count = f"more than {MAX_ERRORS}" if len(self.errors) > MAX_ERRORS else len(self.errors)
        return _join_lines([*lines, *self._format_unused_columns(), f"Nothing was written. Errors: {count}."])

    def _format_unused_columns(self) -> list[str]:
        labels = ", ".join(map(repr, self.unused_columns))
        return [f"Unused columns: {labels}."] if labels else []


def _format_line_ranges(line_numbers: list[int]) -> str:
    """Format ascending line numbers like "lines 2-4, 7"."""
    ranges = []
    for _, consecutive_lines in groupby(enumerate(line_numbers), lambda item: item[1] - item[0]):
        first, *rest = (line_number for _, line_number in consecutive_lines)
        ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"{'line' if len(line_numbers) == 1 else 'lines'} {', '.join(ranges)}"


def _join_lines(lines: list[str]) -> str:
    """Messages quote the imported file, so they can contain control characters."""
    return "\n".join(map(replace_control_characters, lines))
