from datetime import UTC, datetime

import pytest

EXPECTED_CUSTOMERS = [("佐藤, Yui", "yui@example.com", "0312"), ("Bo", "bo@example.com", None)]
PLAIN_CSV = 'name,email,phone\n"佐藤, Yui",yui@example.com,0312\nBo,bo@example.com,\n'


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + PLAIN_CSV.replace("\n", "\r\n"),
        "Club;;\n\n E-Mail ;Full Name;PHONE;\nYui@example.com;佐藤, Yui; 0312;\n;;;\nbo@example.com;Bo",
        "name\temail\tphone\r佐藤,\u00a0Yui\tyui@example.com\t0312\rBo\u00a0\tbo@example.com\t\r",
    ],
    ids=["windows", "title and semicolons", "tabs"],
)
def test_import_detects_delimiter_line_ending_and_header_row(import_csv, list_customers, content):
    assert import_csv("customers", content).error is None
    assert list_customers() == EXPECTED_CUSTOMERS


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16", "utf-16-le"])
def test_non_utf8_file_requires_the_encoding_option(import_csv, list_customers, encoding):
    failure = import_csv("customers", PLAIN_CSV.encode(encoding)).error
    assert "--encoding" in failure
    import_csv("customers", PLAIN_CSV.encode(encoding), "--encoding", encoding)
    assert list_customers() == EXPECTED_CUSTOMERS


def test_malformed_file_is_reported_and_nothing_is_written(import_csv, list_customers):
    valid_rows = "name,email\n" + "".join(f"P,p{number}@example.com\n" for number in range(501))
    assert import_csv("customers", valid_rows + '"Bo,bo@example.com\n').error.startswith("line 503: a quote")
    assert import_csv("customers", "").error == "The file has no header row."
    assert "'email': is missing" in import_csv("customers", "name\nBo").error
    assert "line 2, column '#3'" in import_csv("customers", "email,name\nbo@example.com,Lind, Bo").error
    assert "control character" in import_csv("customers", "email,name\nbo@example.com,\x1b[1mBo").error
    assert list_customers() == []


def test_unknown_date_column_error_suggests_column_and_date_format_options(import_csv, venue):
    content = "name;service;Beginn;paid;Notiz\nBo;shoot;03.04.2027 10:00;0;x\n"
    failure = import_csv("bookings", content, "--dry-run").error
    assert all(part in failure for part in ("'Beginn'", "--date-format", '--column "Beginn=starts_at"'))

    options = ["--column", "Beginn=starts_at", "--ignore-column", "notiz"]
    failure = import_csv("bookings", content, *options).error
    assert failure.startswith("line 2, column 'Beginn': '03.04.2027 10:00'")
    assert "--date-format" in failure
    assert venue.list_rows("holds") == []

    import_csv("bookings", content, *options, "--date-format", "dmy")
    assert [hold["starts_at"] for hold in venue.list_rows("holds")] == [datetime(2027, 4, 3, 8, tzinfo=UTC)]


@pytest.mark.parametrize("options", [[], ["--encoding", "utf-8"]])
def test_import_ignores_a_byte_order_mark_and_a_separator_line(import_csv, list_customers, options):
    output = import_csv("customers", '\ufeff"name","email"\n-----,-----\nBo,bo@example.com', *options).output
    assert "Skipped line 2: it has only punctuation" in output
    assert list_customers() == [("Bo", "bo@example.com", None)]
