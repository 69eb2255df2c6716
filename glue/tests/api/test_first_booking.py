from support.stack import START, expect_json


def test_hold_paid_through_checkout_session_becomes_booking(stack):
    venue = stack.create_venue()
    hold = venue.create_hold()

    stack.http.post(venue.open_checkout(hold)["url"], data={"outcome": "paid"})

    booking = expect_json(venue.get(f"/bookings/{venue.get_hold(hold)['booking_id']}", hold["token"]))
    assert (booking["status"], booking["paid"], booking["due"]) == ("confirmed", 9000, 21000)
    slots = expect_json(
        venue.get("/availability", service="shoot", **{"from": START, "to": "2027-03-05T11:01:00Z"})
    )
    assert [slot["starts_at"] for slot in slots["slots"]] == ["2027-03-05T11:00:00+00:00"]
