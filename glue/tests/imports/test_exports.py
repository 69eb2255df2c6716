"""Other products' exports, in their column layouts and with invented people, load without options."""

from pathlib import Path

import pytest

EXPORTS = Path(__file__).with_name("exports")
NORA = ("Nora Vale", "nora@example.com", "555-010-3000")

CUSTOMERS = {
    "acuity_clients": [NORA, ("Ivo Marsh", None, "555-010-4000")],
    "square_customers": [
        ("Nora Vale", "nora@example.com", "+15550103000"),
        ("Quay Bakery", None, "+15550105000"),
    ],
    "outlook_contacts": [NORA, ("Ivo J. Marsh", "ivo@example.com", "555-010-4000")],
    "google_contacts": [
        NORA,
        ("佐藤 花子", None, "090-1234-5678"),
        ("ivo@example.com", "ivo@example.com", None),
    ],
    "google_contacts_given_name": [("Nora Vale", "nora@example.com", None)],
}
BOOKINGS = {
    "acuity_appointments": (
        [
            "Nora Vale: play 03-05 14:00 120 r2 18000 5000",
            "Tomás Reyes: lesson 03-06 11:00 60 r1+anouk 9000 9000",
        ],
        ["Skipped line 2: the booking is in the past", "Skipped line 6: the booking is cancelled", "'Notes'"],
    ),
    "square_appointments": (
        [
            "Nora Vale: lesson 03-05 14:00 120 r1+anouk 20000 0",
            "Ivo Marsh: lesson 03-16 10:00 60 r1+anouk 10000 0",
        ],
        ["Skipped line 3: the booking is cancelled", '"Harbour Club" matches no', "no paid column"],
    ),
    "outlook_calendar": (
        ["Nora Vale: play 03-05 14:00 120 r2 20000 0", "Ivo Marsh: lesson 03-16 10:00 60 r1+anouk 10000 0"],
        ["Skipped line 4: it is an all-day event", "Skipped line 5: the booking is cancelled", "'Mileage'"],
    ),
}


@pytest.mark.parametrize("name", CUSTOMERS)
def test_contact_export_loads_once(import_csv, list_customers, name):
    content = (EXPORTS / f"{name}.csv").read_bytes()
    result = import_csv("customers", content)
    assert result.error is None
    assert "Unused columns: " in result.output
    assert "0 added" in import_csv("customers", content).output
    assert list_customers() == CUSTOMERS[name]


@pytest.mark.parametrize("name", BOOKINGS)
def test_appointment_export_loads_once_and_reports_skipped_rows(import_csv, club_venue, list_bookings, name):
    content = (EXPORTS / f"{name}.csv").read_bytes()
    expected_bookings, expected_texts = BOOKINGS[name]
    result = import_csv("bookings", content)
    assert result.error is None
    assert [text for text in expected_texts if text not in result.output] == []
    assert "0 added, 2 unchanged" in import_csv("bookings", content).output
    assert list_bookings() == expected_bookings


def test_newer_export_reports_a_cancelled_booking_that_was_imported_before(import_csv, club_venue):
    content = (EXPORTS / "square_appointments.csv").read_text(encoding="utf-8")
    import_csv("bookings", content)
    output = import_csv("bookings", content.replace("accepted", "cancelled_by_seller", 1)).output
    assert "Skipped line 2: the booking is cancelled, but was imported before" in output


def test_outlook_subject_can_be_read_as_the_service_with_the_attendee_as_customer(
    import_csv, club_venue, list_bookings
):
    content = (
        "Subject,Start Date,Start Time,Required Attendees\nplay,2027-03-05,10:00,Bo Lind <BO@example.com>"
    )
    import_csv("bookings", content, "--column", "Subject=service")
    assert list_bookings() == ["Bo Lind: play 03-05 10:00 60 r1 10000 0"]
    assert club_venue.list_rows("customers")[0]["email"] == "bo@example.com"
