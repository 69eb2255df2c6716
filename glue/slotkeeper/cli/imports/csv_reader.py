"""Splits a text file into numbered rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import TextIO, TypedDict

from slotkeeper.errors import UserError

DELIMITERS = ",;\t|"
MAX_LINES = 1_000_000
MAX_ROW_LENGTH = 100_000
MAX_COLUMNS = 500

# PostgreSQL cannot store NUL or a lone surrogate.
_UNSTORABLE_CHARACTER = re.compile("[\0\ud800-\udfff]")


class Row(TypedDict):
    line: int
    cells: list[str]


def read_lines(file: TextIO) -> Iterator[str]:
    """Read `file` from its start. A line over MAX_ROW_LENGTH is split, and parse_rows rejects it."""
    file.seek(0)
    for line_number, line in enumerate(iter(lambda: file.readline(MAX_ROW_LENGTH + 2), ""), 1):
        if _UNSTORABLE_CHARACTER.search(line):
            raise UnicodeError(f"line {line_number} has a NUL or a lone surrogate")
        if line_number > MAX_LINES:
            raise UserError(f"A file can have at most {MAX_LINES:,} lines. Split it.")
        yield line


def parse_rows(lines: Iterable[str], delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    """Yield each row with the line on which it begins. Pass `strict=False` if `delimiter` may be wrong."""
    line_number, row_length = 1, 0

    def limit_row_length() -> Iterator[str]:
        nonlocal row_length
        for line in lines:
            row_length += len(line)
            if row_length > MAX_ROW_LENGTH:
                raise UserError(
                    f"line {line_number}: a row must be at most {MAX_ROW_LENGTH:,} characters."
                    " Check for an unclosed quote."
                )
            yield line

    reader = csv.reader(limit_row_length(), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            if strict and any(cells[MAX_COLUMNS:]):
                raise UserError(f"line {line_number}: a row can have at most {MAX_COLUMNS} columns.")
            yield Row(line=line_number, cells=cells[:MAX_COLUMNS])
            line_number, row_length = reader.line_num + 1, 0
    except csv.Error as error:
        raise UserError(f"line {line_number}: a quote is misplaced or never closed ({error}).") from error
