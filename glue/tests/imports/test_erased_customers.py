"""Importing an old file does not restore an erased customer."""

import pytest

from support.stack import expect_json

NORA = "Nora Vale,nora@example.com,555-010-3000"
FILES = {
    "customers": f"name,email,phone,tier\n{NORA},member\n",
    "credits": f"name,email,phone,amount\n{NORA},50\n",
    "bookings": f"name,email,phone,service,starts_at,paid\n{NORA},shoot,2027-03-05 11:00,0\n",
}


def erase_only_customer(venue):
    [customer] = venue.list_rows("customers")
    expect_json(venue.post(f"/customers/{customer['id']}/erase", venue.owner_key))


def create_nora(venue, **fields):
    return expect_json(
        venue.post("/customers", venue.owner_key, name="Nora Vale", email="nora@example.com", **fields)
    )


@pytest.mark.parametrize("kind", FILES)
def test_row_imported_before_an_erasure_is_skipped_and_only_hashes_remain(import_csv, venue, kind):
    import_csv(kind, FILES[kind])
    erase_only_customer(venue)

    summary, skipped = import_csv(kind, FILES[kind]).output.splitlines()
    assert summary.endswith("0 added, 0 unchanged, 1 skipped.")
    assert skipped.startswith("Skipped line 2: ")
    assert skipped.endswith("customer was erased.")
    assert [customer["name"] for customer in venue.list_rows("customers")] == ["Erased"]
    records = venue.list_rows("imported_rows")
    assert {name for row in records for name, value in row.items() if value is not None} == {"tenant", "key"}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("contact", [NORA, "NORA VALE,,+1 555 010 3000"])
def test_erased_customer_who_was_never_imported_is_skipped(import_csv, venue, kind, contact):
    create_nora(venue, phone="555-010-3000")
    erase_only_customer(venue)
    assert (
        "Skipped line 2: the customer was erased"
        in import_csv(kind, FILES[kind].replace(NORA, contact)).output
    )


def test_person_who_signs_up_again_is_imported_without_doubling_their_old_credit(import_csv, venue):
    import_csv("credits", FILES["credits"])
    erase_only_customer(venue)
    nora = create_nora(venue)

    assert "1 updated" in import_csv("customers", FILES["customers"]).output
    assert "1 added" in import_csv("bookings", FILES["bookings"]).output
    assert "1 skipped" in import_csv("credits", FILES["credits"]).output
    assert expect_json(venue.get(f"/customers/{nora['id']}", venue.owner_key))["tier"] == "member"
