"""How labels and values are matched, and which of them are errors."""

import pytest

HEADER = "name,service,starts_at,paid"


def test_name_parts_are_joined_and_end_time_sets_the_duration(import_csv, club_venue, list_bookings):
    content = "First Name,Last Name,Email,Service,Date,Start Time,End Time,Paid\n"
    content += "Nora,Vale,nora@example.com,play,2027-03-05,14:00,16:00,yes"
    assert import_csv("bookings", content).error is None
    assert list_bookings() == ["Nora Vale: play 03-05 14:00 120 r1 20000 20000"]


def test_import_reads_display_names_and_serial_dates_and_skips_past_and_total_rows(
    import_csv, club_venue, list_bookings
):
    content = """Name,Service,Resource,Start,Paid,Notes
Ada,PLAY,court 2,46451.4166666667,10,
Bo,open play,R1,46451.5,20,VIP
Cy,discontinued,,46400.5,x,
Name,Service,Resource,Start,Paid,Notes
Total,,,,30,
"""
    assert import_csv("bookings", content).output.splitlines() == [
        f"{club_venue.code}: bookings: 2 added, 0 unchanged, 3 skipped.",
        "Skipped line 4: the booking is in the past.",
        "Skipped line 5: it repeats the header.",
        "Skipped line 6: it is a row of totals.",
        "Unused columns: 'Notes'.",
    ]
    assert list_bookings() == [
        "Ada: play 03-05 10:00 60 r2 10000 1000",
        "Bo: play 03-05 12:00 60 r1 10000 2000",
    ]


@pytest.mark.parametrize(
    ("label", "value", "column"),
    [
        ("minuts", "120", "minutes"),
        ("Length", "120", "minutes"),
        ("End Tmie", "12:00", "ends_at"),
        ("resorce", "r2", "resource"),
        ("Court", "2", "resource"),
        ("totl", "80", "total"),
        ("Price (USD)", "80", "total"),
        ("Stauts", "cancelled", "status"),
        ("Courriel", "bo@example.com", "email"),
        ("Surnme", "Lind", "last_name"),
    ],
)
def test_unknown_column_that_resembles_a_missing_column_is_an_error(
    import_csv, club_venue, label, value, column
):
    content = f"{HEADER},{label}\nBo,play,2027-03-05 10:00,0,{value}"
    assert f'--column "{label}={column}"' in import_csv("bookings", content).error
    assert "1 added" in import_csv("bookings", content, "--ignore-column", label).output


def test_accounting_dash_is_read_as_zero_paid(import_csv, club_venue, list_bookings):
    import_csv("bookings", f"{HEADER}\nBo,play,25.03.2027 14.00 Uhr, $ -  ")
    assert list_bookings() == ["Bo: play 03-25 14:00 60 r1 10000 0"]


def test_unknown_column_of_amounts_is_an_error_if_paid_is_missing(import_csv, club_venue):
    content = "name,service,starts_at,Bezahlt\nBo,play,2027-03-05 10:00,50.00"
    assert '--column "Bezahlt=paid"' in import_csv("bookings", content).error


@pytest.mark.parametrize(
    ("label", "value", "fix"),
    [
        ("Status", "on hold", '--map "on hold=confirmed"'),
        ("Staff", "Kim", '--map "Kim=CODE"'),
        ("Resource", "Court 9", '--map "Court 9=CODE"'),
        ("End", "11:30", "--override"),
        ("Timezone", "UTC+2", "America/New_York"),
        ("Timezone", "Mars/Olympus", "America/New_York"),
        ("Total", "1,250", "--decimal"),
    ],
)
def test_ambiguous_value_error_names_the_line_value_and_fix(import_csv, club_venue, label, value, fix):
    failure = import_csv("bookings", f'{HEADER},{label}\nBo,play,2027-03-05 10:00,0,"{value}"').error
    assert failure.startswith(f"line 2, column '{label}': '{value}' ")
    assert fix in failure


def test_name_shared_by_two_services_is_an_error_until_it_is_mapped(import_csv, club_venue, list_bookings):
    club_venue.apply(services={"lesson": {"name": "Open Play"}})
    content = f"{HEADER}\nBo,Open Play,2027-03-05 10:00,0"
    assert "'Open Play' matches the services lesson and play" in import_csv("bookings", content).error
    import_csv("bookings", content, "--map", "open play=play")
    assert list_bookings() == ["Bo: play 03-05 10:00 60 r1 10000 0"]


def test_default_applies_only_to_missing_values(import_csv, club_venue, list_bookings):
    content = "Subject,Start\nBo,2027-03-05 10:00\nPrivate Lesson with Cy,2027-03-06 10:00"
    assert "--default service=CODE" in import_csv("bookings", content).error
    import_csv("bookings", content, "--default", "service=play", "--default", "name=Walk-in")
    assert list_bookings() == [
        "Bo: play 03-05 10:00 60 r1 10000 0",
        "Cy: lesson 03-06 10:00 60 r1+anouk 10000 0",
    ]


def test_date_order_is_taken_from_the_file_only_if_its_dates_agree(import_csv, club_venue, list_bookings):
    content = f"{HEADER}\nAda,play,03/04/2027 10:00,0\nBo,play,25/03/2027 10:00,0\n"
    failure = import_csv("bookings", content + "Cy,play,03/26/2027 10:00,0").error
    assert failure.startswith("line 2, column 'starts_at': '03/04/2027 10:00' can be read as more than one")
    import_csv("bookings", content)
    assert list_bookings()[0] == "Ada: play 04-03 10:00 60 r1 10000 0"


def test_unquoted_decimal_comma_is_not_shifted_into_an_unused_column(import_csv):
    content = "name,email,amount,notes\nAda,ada@example.com,5,\nBo,bo@example.com,12,50,"
    assert import_csv("credits", content).error.startswith("line 3, column '#5'")


def test_customer_whose_name_looks_like_a_total_is_imported(import_csv, list_customers):
    import_csv("customers", "name,email,phone\nSum,,9123 4567\nTotal Fitness,,\nTotal: 2,,")
    assert list_customers() == [("Sum", None, "9123 4567"), ("Total Fitness", None, None)]
