"""Pairs of concurrent requests that would violate an invariant if a lock were missing."""

from simulation.venue import COURTS, QUOTA_SERVICE
from simulation.workload.client import assert_same_response, register_action, skip_if_empty
from simulation.workload.holds import draw_discount_code
from simulation.workload.integrations import record_feed_page


def create_holds_concurrently(client, token, first, second):
    requests = [
        client.build_request("create_hold", token, customer=None if token else client.draw_contact(), **slot)
        for slot in (first, second)
    ]
    return [
        client.store_record("hold", hold and hold | {"customer_token": token})
        for hold in client.call_concurrently(*requests)
    ]


def draw_slots_on_two_resources(client):
    return {"service": "tennis", "starts_at": client.draw_start()}, {
        "service": "shoot",
        "starts_at": client.draw_start(),
    }


@register_action(2)
def race_for_capacity(client):
    slot = client.draw_slot()
    create_holds_concurrently(
        client, None, slot, slot | {"service": "tennis"} if client.draw_boolean(0.3) else slot
    )


@register_action(1)
def race_for_discount_code(client):
    discount = {"discount_code": draw_discount_code(client)}
    create_holds_concurrently(
        client, None, *(slot | discount for slot in draw_slots_on_two_resources(client))
    )


@register_action(1)
def race_for_quota(client):
    slot = {"service": QUOTA_SERVICE, "starts_at": client.draw_start()}
    create_holds_concurrently(
        client,
        client.pick_record("customer")["token"],
        *(slot | {"resource": court} for court in COURTS["main"]),
    )


@register_action(1)
def race_for_credit(client):
    token = client.pick_record("customer")["token"]
    holds = create_holds_concurrently(client, token, *draw_slots_on_two_resources(client))
    requests = [
        client.build_request("open_checkout", token, id=skip_if_empty(hold)["id"], use_credit=True)
        for hold in holds
    ]
    for checkout in client.call_concurrently(*requests):
        client.follow_checkout(checkout)


@register_action(3)
def race_over_booking(client):
    booking = client.pick_booking()
    slot = {field: booking[field] for field in ("service", "starts_at", "location")}
    edits = [
        ("cancel_booking", {"refund": "all"}),
        ("refund_booking", {"amount": max(1, booking["paid"])}),
        ("take_payment", {"method": "cash"}),
        ("open_balance_checkout", {"use_credit": True}),
        ("move_booking", {"starts_at": client.draw_start(booking["location"])}),
        ("change_extras", {"add_ons": ["towel"]}),
    ]
    competing_calls = [(name, arguments | {"id": booking["id"]}) for name, arguments in edits]
    competing_calls.append(("create_hold", slot | {"customer": client.draw_contact()}))
    client.call_concurrently(
        *(
            client.build_request(name, client.tenant.owner_key, **arguments)
            for name, arguments in client.rng.choices(competing_calls, k=2)
        )
    )


@register_action(1)
def race_with_own_retry(client):
    name, arguments = client.rng.choice(
        [
            ("grant_credit", {"id": client.pick_record("customer")["id"], "amount": 700, "reason": "gift"}),
            ("create_hold", client.draw_slot() | {"customer": client.draw_contact()}),
        ]
    )
    request = client.build_request(name, client.tenant.owner_key, **arguments)
    first, second = client.call_concurrently(request, request)
    if first and (second or client.harness.is_sequential):
        assert_same_response(name, first, second or {"id": client.error_code})


@register_action(1)
def race_to_submit_evidence(client):
    alerts = client.call_as_owner("list_alerts")["items"]
    dispute_id = skip_if_empty([alert for alert in alerts if alert["kind"] == "dispute"])[-1]["subject_id"]
    first, second = client.call_concurrently(
        *(
            client.build_request("submit_evidence", client.tenant.owner_key, id=dispute_id, statement=text)
            for text in ("Mine.", "Ours.")
        )
    )
    if client.harness.is_sequential:
        assert skip_if_empty(first)["evidence"] == skip_if_empty(second)["evidence"], (
            f"evidence was replaced: {first}, {second}"
        )


@register_action(0.7)
def race_with_feed_reader(client):
    """The hold's event is logged before the feed is read, and commits after the read."""
    after = client.tenant.feed_cursor
    _, page = client.call_concurrently(
        client.build_request(
            "create_hold", client.tenant.owner_key, **client.draw_slot(), customer=client.draw_contact()
        ),
        client.build_request("list_events", client.tenant.owner_key, after=str(after), limit=200),
    )
    record_feed_page(client, after, skip_if_empty(page))
