"""Streams a file to the database, in one transaction."""

from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from psycopg import Rollback
from psycopg.types.json import Jsonb
from tqdm import tqdm

from slotkeeper.cli.imports.csv_reader import DELIMITERS, Row, parse_rows, read_lines
from slotkeeper.cli.imports.report import MAX_ERRORS, ImportReport
from slotkeeper.db.connect import Connection
from slotkeeper.errors import UserError

MAX_FILE_BYTES = 200_000_000
HEADER_SEARCH_LINES = 30
ROWS_PER_BATCH = 200


def import_file(
    connection: Connection,
    path: Path,
    *,
    tenant: str,
    kind: str,
    encoding: str,
    options: dict[str, Any],
    dry_run: bool,
) -> str:
    """Return the report, or raise UserError with every error. `options` are for booking_ops.begin_import."""
    report = ImportReport()
    try:
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise UserError(f"{path} is larger than {MAX_FILE_BYTES:,} bytes. Split it.")
        if not path.is_file():
            raise UserError(f"{path} must be a file, not a directory or a pipe: it is read more than once.")
        with (
            path.open("rb") as binary_file,
            TextIOWrapper(binary_file, encoding, newline="") as file,
            tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None) as progress_bar,
            connection.transaction(),
        ):
            for result in _send_file(connection, file, tenant, kind, options):
                report.add_result(result)
                if len(report.errors) > MAX_ERRORS:
                    break
                progress_bar.update(binary_file.tell() - progress_bar.n)
            if dry_run or report.errors:
                raise Rollback
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise UserError(
            f"Cannot decode {path}: {error}. Save it as CSV in UTF-8, or name its encoding,"
            " like --encoding cp1252, --encoding cp932 (Shift_JIS) or --encoding utf-16."
        ) from error

    if report.errors:
        raise UserError(report.format_errors())
    return f"{tenant}: {kind}: {report.format_summary(dry_run=dry_run)}"


def _send_file(
    connection: Connection, file: TextIO, tenant: str, kind: str, options: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    """Yield the result for the header and, unless it has errors, for each batch of rows."""
    lines = list(islice(read_lines(file), HEADER_SEARCH_LINES))
    header_candidates = [
        {"delimiter": delimiter, **row}
        for delimiter in DELIMITERS
        for row in parse_rows(lines, delimiter, strict=False)
    ]
    [(header,)] = connection.execute(
        "select booking_ops.begin_import(%s, %s, %s, %s)",
        [tenant, kind, Jsonb(header_candidates), Jsonb(options)],
    )
    yield header
    if header["mistakes"]:
        return

    # The first pass detects malformed rows, the date and number formats, and the resources to lock.
    for batch in _read_batches(file, header):
        connection.execute("select booking_ops.survey_rows(%s, %s)", [tenant, Jsonb(batch)])
    for batch in _read_batches(file, header):
        [(result,)] = connection.execute("select booking_ops.import_rows(%s, %s)", [tenant, Jsonb(batch)])
        yield result


def _read_batches(file: TextIO, header: dict[str, Any]) -> Iterator[list[Row]]:
    rows = parse_rows(read_lines(file), header["delimiter"])
    data_rows = (row for row in rows if row["line"] > header["line"] and any(row["cells"]))
    while batch := list(islice(data_rows, ROWS_PER_BATCH)):
        yield batch
