"""Rows that match a customer, a credit or a booking from an earlier line or import."""

import unicodedata

import psycopg
import pytest

from support.stack import expect_json

BOOKINGS_HEADER = "name,email,service,starts_at,paid\n"
MIA_ROW = "Mia Roth,roth@example.com,play,2027-03-05 10:00,0\n"
CREDITS_HEADER = "name,email,amount,expires_on,external_id\n"


@pytest.mark.parametrize("hour", ["10", "12"])
def test_bookings_that_share_an_email_keep_their_own_names(import_csv, club_venue, list_bookings, hour):
    leo_row = f"Leo Roth,roth@example.com,play,2027-03-05 {hour}:00,0\n"
    import_csv("bookings", BOOKINGS_HEADER + MIA_ROW + leo_row)
    assert "0 added, 2 unchanged" in import_csv("bookings", BOOKINGS_HEADER + leo_row + MIA_ROW).output
    assert [row.partition(":")[0] for row in list_bookings()] == ["Mia Roth", "Leo Roth"]


def test_booking_with_a_corrected_name_is_a_conflict(import_csv, club_venue):
    import_csv("bookings", BOOKINGS_HEADER + MIA_ROW)
    assert (
        "imported before with other values"
        in import_csv("bookings", BOOKINGS_HEADER + MIA_ROW.replace("Mia", "Mya")).error
    )


def test_credit_with_a_corrected_expiry_is_a_conflict_and_additional_credit_is_added(import_csv, venue):
    june_row, july_row = "Bo,bo@example.com,50,2027-06-30,", "Bo,bo@example.com,50,2027-07-31,"
    import_csv("credits", CREDITS_HEADER + june_row)
    failure = import_csv("credits", CREDITS_HEADER + july_row).error
    assert failure.startswith("line 2: This customer's credit was imported before with another expires_on")
    assert len(venue.list_rows("credit_lots")) == 1

    assert "1 added, 1 unchanged" in import_csv("credits", f"{CREDITS_HEADER}{june_row}\n{july_row}").output
    assert "1 added" in import_csv("credits", f"{CREDITS_HEADER}{july_row}gift-7").output


def test_expired_credit_is_skipped_and_a_customer_without_email_gets_credit(import_csv, venue):
    content = "name,phone,pack,expires_on\nBo,555-010-3000,TEN,46600\nCy,555-010-4000,ten,2027-01-31"
    assert "Skipped line 3: the credit has expired" in import_csv("credits", content).output
    assert "0 added, 1 unchanged" in import_csv("credits", content).output
    assert [lot["granted"] for lot in venue.list_rows("credit_lots")] == [10]


def test_customer_import_fills_empty_fields_of_customers_created_by_a_booking_import(import_csv, club_venue):
    content = "name,email,phone,service,starts_at,paid\nMia Roth,roth@example.com,,play,2027-03-05 10:00,0\n"
    import_csv("bookings", content + "Ivo Marsh,,555-010-4000,play,2027-03-05 12:00,0")
    content = "name,email,phone,tier\nMia Roth,roth@example.com,555-010-3000,Member\n"
    content += "IVO MARSH,,+1 555 010 4000,member"
    assert "0 added, 0 unchanged, 2 updated" in import_csv("customers", content).output

    mia, ivo = expect_json(club_venue.get("/customers", club_venue.owner_key))["items"]
    assert (mia["phone"], mia["tier"], ivo["tier"]) == ("555-010-3000", "member", "member")
    assert expect_json(club_venue.get("/customers", club_venue.owner_key, search="5550103000"))["items"] == [
        mia
    ]


def test_row_with_another_name_for_the_email_fills_no_empty_fields(import_csv, venue):
    import_csv("customers", "name,email\nMia Roth,roth@example.com")

    result = import_csv("customers", "name,email,phone,tier\nLeo Roth,roth@example.com,555-010-3000,member")

    assert "has another name" in result.output
    assert [(row["phone"], row["tier"]) for row in venue.list_rows("customers")] == [(None, None)]


def test_same_file_does_not_restore_a_tier_that_staff_removed(import_csv, venue):
    content = "name,email,tier\nBo,bo@example.com,member"
    import_csv("customers", content)
    expect_json(venue.post(f"/customers/{venue.list_rows('customers')[0]['id']}", venue.owner_key, tier=""))
    assert "0 added, 1 unchanged" in import_csv("customers", content).output
    assert venue.list_rows("customers")[0]["tier"] is None


def store_version_0_1_record(venue, kind, identity, content):
    """Replace the tenant's one record with what version 0.1.0 stores for these hashed texts."""
    with psycopg.connect(venue.stack.database.admin_url) as admin:
        admin.execute(
            """
            update booking_data.imported_rows r
            set key = booking_core.compute_hmac(t.buyer_secret, %s),
              content = booking_core.compute_hmac(t.buyer_secret, %s), group_key = null
            from booking_data.tenants t where t.tenant = r.tenant and r.tenant = %s
            """,
            [f"{kind} {identity}", f"{kind} {content}", venue.code],
        )


def test_credit_recorded_by_version_0_1_is_recognized(import_csv, venue):
    content = CREDITS_HEADER + "Bo,bo@example.com,50,2027-06-30,"
    import_csv("credits", content)
    fields = '{"email": "bo@example.com", "amount": "5000", "expires_on": "2027-06-30"}'
    store_version_0_1_record(venue, "credits", "{bo@example.com,NULL,2027-06-30}", fields)
    assert "another expires_on" in import_csv("credits", content.replace("06-30", "07-31")).error
    assert "0 added, 1 unchanged" in import_csv("credits", content).output


@pytest.mark.parametrize(
    "options", [[], ["--ignore-column", "Calendar", "--ignore-column", "Appointment ID"]]
)
def test_booking_recorded_by_version_0_1_is_recognized_with_or_without_its_ignored_columns(
    import_csv, club_venue, options
):
    import_csv("bookings", BOOKINGS_HEADER + MIA_ROW)
    fields = (
        '{"name": "Mia Roth", "paid": "0", "email": "roth@example.com", "service": "play",'
        ' "starts_at": 1804237200.000000}'
    )
    store_version_0_1_record(club_venue, "bookings", "{roth@example.com,play,NULL,1804237200.000000}", fields)
    content = f"Calendar,Appointment ID,{BOOKINGS_HEADER}Court 2,9002,{MIA_ROW}"
    for _ in range(2):
        assert "0 added, 1 unchanged" in import_csv("bookings", content, *options).output


def test_import_locks_no_resource_that_only_skipped_rows_name(import_csv, club_venue):
    content = """name,service,calendar,starts_at,status
Ada,Open Play,Court 1,2027-03-05 10:00,accepted
Bo,Open Play,Court 2,2027-02-05 10:00,accepted
Cy,Private Lesson,Anouk Weber,2027-03-05 10:00,cancelled
"""
    original_lock_counts = {row["code"]: row["lock_count"] for row in club_venue.list_rows("resources")}
    assert "1 added" in import_csv("bookings", content).output
    assert [
        row["code"]
        for row in club_venue.list_rows("resources")
        if row["lock_count"] != original_lock_counts[row["code"]]
    ] == ["r1"]


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("bookings", BOOKINGS_HEADER + "José,,play,2027-03-05 10:00,0"),
        ("bookings", f"external_id,{BOOKINGS_HEADER}1001,{MIA_ROW}"),
        ("credits", CREDITS_HEADER + "Bo,bo@example.com,50,,1001"),
        ("customers", "name,email\nJosé,"),
    ],
)
def test_file_saved_again_with_decomposed_accents_and_decimal_ids_adds_nothing(
    import_csv, club_venue, kind, content
):
    import_csv(kind, content)
    resaved_content = unicodedata.normalize("NFD", content).replace("1001", "1001.0")
    assert "0 added, 1 unchanged" in import_csv(kind, resaved_content).output
