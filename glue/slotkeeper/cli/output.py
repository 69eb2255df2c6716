"""Formats tables and untrusted text for the terminal."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime


def replace_control_characters(text: str) -> str:
    """Replaces non-printable characters with spaces, so that `text` cannot send terminal escape sequences."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_table(headings: str, rows: Iterable[Sequence[object]]) -> None:
    lines = [headings.split(), *([_format_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def _format_cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return "-" if value is None else replace_control_characters(str(value))
