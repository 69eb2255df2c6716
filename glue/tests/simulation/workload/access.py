"""Actions on API keys, tokens and sign-in links, with valid and invalid credentials."""

from datetime import timedelta

from simulation.harness import Request
from simulation.model.access import is_permitted
from simulation.workload.client import register_action, skip_if_empty


@register_action(1.2)
def create_key(client):
    role = client.rng.choice(["owner", "manager", "manager", "provider", "provider", "backend"])
    locations = None if role == "owner" else client.draw_optional(0.5, ["main"], ["annex"])
    email = f"staff{client.rng.getrandbits(32)}{client.tenant.domain}"
    client.store_record(
        "key", client.call_as_staff("create_key", name=role, role=role, locations=locations, email=email)
    )


@register_action(0.6)
def revoke_key(client):
    key = client.pick_record("key")
    skip_if_empty(client.call_as_owner("revoke_key", id=key["id"]))
    client.tenant.revoke(key["secret"])
    if client.harness.is_sequential and "push_endpoint" in key:
        client.harness.external_services.forbidden_addresses.add(key["push_endpoint"])
    client.call_with_key(key, "get_me")


@register_action(1.5)
def check_key_permissions(client):
    key = client.pick_record("key")
    name = client.rng.choice(["get_me", "get_permissions", "list_keys", "get_setup_checklist"])
    response = client.call_with_key(key, name)
    if (
        client.harness.is_sequential
        and "session_token" not in key
        and not client.tenant.is_token_invalid(key["secret"], client.harness.get_time())
    ):
        assert bool(response) == is_permitted(key, name), f"{name} does not match the permissions of {key}"
    if response and name == "get_me":
        assert response["id"] == key["id"], f"get_me for {key} returned {response}"
    if response and name == "get_permissions":
        assert all(is_permitted(key, operation) for operation in response["operations"]), (
            f"get_permissions exceeds the role of {key}: {response}"
        )


@register_action(1)
def request_sign_in_link(client):
    is_staff = client.draw_boolean(0.5)
    email = client.pick_record("key")["email"] if is_staff else client.draw_contact()["email"]
    skip_if_empty(client.call("request_sign_in_link", None, email=email, staff=is_staff))
    client.harness.wait_for_mail(client.tenant)
    if client.draw_boolean(0.7):
        follow_sign_in_link(client, skip_if_empty(list(client.tenant.records["link"].values()))[-1])


@register_action(0.7)
def follow_sign_in_link(client, link=None):
    link, now = link or client.pick_record("link"), client.harness.get_time()
    identity = skip_if_empty(client.call("sign_in", None, code=link["id"]))
    assert "used" not in client.tenant.records["link"][link["id"]], f"a link worked twice: {link}"
    assert now < link["mailed_at"] + timedelta(minutes=16), f"an expired link worked: {link}"
    client.store_record("link", link | {"used": True})
    if identity["role"] == "customer":
        client.store_record(
            "customer", {"id": identity["id"], "token": identity["token"], "email": link["email"]}
        )
    else:
        key = client.tenant.records["key"][identity["id"]]
        assert key["email"] == link["email"], f"{link} signed in as {key}"
        assert not client.harness.is_sequential or not client.tenant.is_token_invalid(key["secret"], now), (
            f"a revoked key signed in: {key}"
        )
        client.tenant.record_derived_token(
            identity["token"], key["secret"], client.harness.get_time() + timedelta(days=14, minutes=1)
        )
        client.store_record("key", {"id": key["id"], "session_token": identity["token"]})
    if client.draw_boolean(0.3):
        follow_sign_in_link(client, link)


@register_action(0.5)
def revoke_customer_tokens(client):
    customer = client.pick_record("customer")
    token_response = skip_if_empty(
        client.call_as_staff("issue_customer_token", id=customer["id"], revoke_earlier=True)
    )
    client.tenant.revoke(customer["token"])
    client.store_record("customer", customer | token_response)
    client.call("get_me", customer["token"])


@register_action(1.5)
def issue_booking_token(client):
    booking, revoke_earlier = client.pick_record("booking"), client.draw_boolean(0.3)
    earlier_token = client.tenant.records["hold"].get(booking["hold_id"], {}).get("token")
    token_response = skip_if_empty(
        client.call_as_staff("issue_booking_token", id=booking["id"], revoke_earlier=revoke_earlier)
    )
    if revoke_earlier:
        client.tenant.revoke(earlier_token)
    client.call("get_booking", client.rng.choice([earlier_token, token_response["token"]]), id=booking["id"])


@register_action(4)
def use_wrong_credential(client):
    other_tenant = client.rng.choice(
        [tenant for tenant in client.harness.tenants if tenant is not client.tenant]
    )
    kind, name = client.rng.choice(
        [
            *(("hold", name) for name in ("get_hold", "cancel_hold", "open_checkout")),
            *(("booking", name) for name in ("get_booking", "cancel_booking", "get_history")),
            ("customer", "get_credit"),
            ("series", "get_series"),
            ("class", "cancel_class"),
        ]
    )
    own_record, foreign_record, unrelated_hold = (
        client.pick_record(kind),
        client.pick_record(kind, other_tenant),
        client.pick_record("hold"),
    )
    attempts = [
        (other_tenant.owner_key, own_record),
        (other_tenant.owner_key, foreign_record),
        (client.tenant.owner_key, foreign_record),
    ]
    attempts.append((client.pick_record("hold", other_tenant)["token"], foreign_record))
    if unrelated_hold["id"] not in (own_record["id"], own_record.get("hold_id")):
        attempts.append((unrelated_hold["token"], own_record))
    token, record = client.rng.choice(attempts)
    status, response = client.harness.call(
        Request(client.tenant, name, token, {"id": record["id"]}), "(wrong credential)"
    )
    # The unrelated hold's token may have been revoked.
    expected_statuses = {client.tenant.owner_key: (403, 404), unrelated_hold["token"]: (401, 403, 404)}.get(
        token, (401,)
    )
    # Suspension is public, and is checked after the token is authenticated and before the record is read.
    if 404 in expected_statuses and response.get("code") == "tenant_suspended":
        expected_statuses = (409,)
    assert status in expected_statuses, (
        f"{name} returned {status} for a wrong credential, expected {expected_statuses}: {response}"
    )


@register_action(0.5)
def sign_out(client):
    """Only the token that signs out is revoked."""
    customer = client.pick_record("customer")
    token = skip_if_empty(client.call_as_owner("issue_customer_token", id=customer["id"]))["token"]
    skip_if_empty(client.call("sign_out", token))
    client.tenant.sign_out(token)
    client.call("get_me", token)
    if client.harness.is_sequential and not client.tenant.is_token_invalid(
        customer["token"], client.harness.get_time()
    ):
        assert client.call("get_me", customer["token"]), f"sign_out revoked another token of {customer}"
