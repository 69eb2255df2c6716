"""Imports CSV files with mutated cells or bytes, and valid files in every date and number format."""

import csv
import io
from datetime import date, timedelta
from uuid import uuid4

import pytest
from hypothesis import strategies as st

from fuzz.mutations import capture_error_message, find_failure, mutate_bytes
from fuzz.seed_data import create_seeded_venue
from slotkeeper.cli.imports.csv_reader import DELIMITERS
from slotkeeper.cli.imports.importer import import_file
from support.stack import expect_json

VALID_ROWS = {
    "customers": {"tier": "member"},
    "credits": {"amount": "12.50", "pack": "", "visits": "", "expires_on": "2027-06-30", "external_id": ""},
    "bookings": {
        "service": "shoot",
        "starts_at": "2027-03-05 11:00",
        "resource": "room",
        "location": "main",
        "minutes": "60",
        "guests": "1",
        "total": "250",
        "paid": "90",
        "external_id": "",
        "ends_at": "",
        "time_zone": "",
        "status": "",
        "calendar": "",
        "subject": "",
    },
}
DATE_PATTERN = r"([0-9]{1,4}|mar|MAY|xyz)[-./ ]([0-9]{1,2}|feb)[-./ ][0-9]{1,4}"
CELLS = st.one_of(
    st.sampled_from(["", "0", "ten", "yoga", "999999", "999999.99", "9999-12-31", "0001-01-01", "x" * 3000]),
    st.from_regex(r"[$€-]?[0-9]{1,13}([.,' ][0-9]{1,7}){0,2}", fullmatch=True),
    st.from_regex(DATE_PATTERN, fullmatch=True),
    st.from_regex(
        rf"({DATE_PATTERN}|2027-03-0[1-9]|9999-12-31|0001-01-01)"
        r" [0-2]?[0-9]:[0-6]0( PM|Z|[+-][01][0-9]:?[0-9]0)?",
        fullmatch=True,
    ),
    st.from_regex(
        r"([2-7][0-9]{4}|0)([.,][0-9]{1,8})?|[0-2]?[0-9]([:.h][0-6]0){0,2}( ?[ap]m|Z|\+02)?", fullmatch=True
    ),
    st.text(max_size=20),
)
OPTIONS = st.fixed_dictionaries(
    {
        "date_format": st.sampled_from([None, "dmy", "mdy", "ymd"]),
        "decimal": st.sampled_from([None, "point", "comma"]),
        "override": st.booleans(),
    }
)


@pytest.fixture
def venue(stack):
    return create_seeded_venue(stack)


@pytest.fixture
def import_csv(connection, venue, tmp_path):
    def run_import(kind, content, options):
        path = tmp_path / "file.csv"
        path.write_bytes(content)
        import_file(
            connection,
            path,
            tenant=venue.code,
            kind=kind,
            encoding="utf-8-sig",
            options=options,
            dry_run=False,
        )

    return run_import


def draw_csv(draw, rows):
    text = io.StringIO()
    delimiter, line_ending = draw(st.sampled_from(DELIMITERS)), draw(st.sampled_from(["\n", "\r\n", "\r"]))
    writer = csv.DictWriter(
        text, draw(st.permutations(list(rows[0]))), delimiter=delimiter, lineterminator=line_ending
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig"])))


def build_contact():
    return {"name": "Bo", "email": f"{uuid4().hex}@example.com", "phone": "+1 555 0100"}


@pytest.mark.parametrize("kind", VALID_ROWS)
def test_malformed_csv_is_imported_or_rejected_cleanly(venue, import_csv, fuzzer, record_outcome, kind):
    def try_input(draw):
        mutated_row = build_contact() | VALID_ROWS[kind]
        mutated_row |= draw(st.dictionaries(st.sampled_from(list(mutated_row)), CELLS, max_size=2))
        content = draw_csv(draw, [build_contact() | VALID_ROWS[kind], mutated_row])
        if draw(st.integers(0, 2)) == 2:
            content = mutate_bytes(draw, content)
        options = draw(OPTIONS)
        cause = find_failure(venue, lambda: import_csv(kind, content, options), record_outcome)
        return cause and (cause, (content, options))

    fuzzer.run(try_input, scale=20)

    assert not fuzzer.format_failures()


def test_accepted_amounts_and_dates_are_parsed_correctly(venue, import_csv, fuzzer, record_outcome):
    """A row is either parsed to the intended values, or rejected with the option that disambiguates it."""

    def try_input(draw):
        cents = draw(st.integers(1, 99_999_999))
        day = draw(st.dates(date(2027, 3, 2), date(2036, 12, 31)))
        thousands_separator, decimal_mark = draw(
            st.sampled_from([("", "."), (",", "."), (".", ","), (" ", ","), ("'", ".")])
        )
        amount = f"{cents // 100:,}".replace(",", thousands_separator)
        amount += f"{decimal_mark}{cents % 100:02}".removesuffix(f"{decimal_mark}00")
        date_formats = [("%Y-%m-%d", "ymd"), ("%d.%m.%Y", "dmy"), ("%m/%d/%y", "mdy"), ("%y/%m/%d", "ymd")]
        date_format, date_order = draw(
            st.sampled_from([*date_formats, ("%d %B %Y", "dmy"), ("%d-%b-%y", "mdy"), ("%b %d, %Y", "mdy")])
        )
        has_format_options = draw(st.booleans())
        options = (
            {"date_format": date_order, "decimal": "point" if decimal_mark == "." else "comma"}
            if has_format_options
            else {}
        )
        row = build_contact() | {"amount": amount, "expires_on": day.strftime(date_format)}
        content = draw_csv(draw, [row])

        if error_message := capture_error_message(lambda: import_csv("credits", content, options)):
            record_outcome("ambiguous")
            return None if not has_format_options and "--" in error_message else (error_message, content)
        record_outcome("parsed")
        [customer] = expect_json(venue.get("/customers", venue.owner_key, search=row["email"]))["items"]
        credit = expect_json(venue.get(f"/customers/{customer['id']}/credit", venue.owner_key))
        actual = credit["money"], credit["lots"][0]["expires_at"][:10]
        expected = cents, str(day + timedelta(1))
        return None if actual == expected else (f"parsed as {actual}, expected {expected}", content)

    fuzzer.run(try_input, scale=20)

    assert not fuzzer.format_failures()
