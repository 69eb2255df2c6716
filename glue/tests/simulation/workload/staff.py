"""Actions on invitations, providers' links and schedules, and external calendars."""

from datetime import timedelta

from simulation.workload.client import register_action, skip_if_empty


@register_action(0.8)
def invite_staff(client):
    email = f"invited{client.rng.getrandbits(32)}{client.tenant.domain}"
    role = client.rng.choice(["manager", "provider"])
    key = skip_if_empty(client.call_as_staff("invite_staff", name=role, email=email, role=role))
    if client.draw_boolean(0.4):
        client.call_as_staff("resend_invitation", id=key["id"])
    client.harness.wait_for_mail(client.tenant)
    is_revoked = client.draw_boolean(0.3) and client.call_as_owner("revoke_key", id=key["id"])
    link = client.pick_record("invitation")
    if identity := client.call("sign_in", None, code=link["id"]):
        assert client.harness.get_time() < link["mailed_at"] + timedelta(days=7), f"{link} has expired"
        assert (identity["id"] == key["id"]) == (link["email"] == email), f"{link} signed in as {identity}"
        assert not (is_revoked and link["email"] == email), f"a revoked invitation worked: {link}"


@register_action(0.8)
def link_provider(client):
    providers = [key for key in list(client.tenant.records["key"].values()) if key["role"] == "provider"]
    key = client.rng.choice(providers) if providers else {}
    # The coach works at both locations, so a key that is limited to one cannot be linked.
    if not key or (key.get("locations") and client.draw_boolean(0.7)):
        email = f"staff{client.rng.getrandbits(32)}{client.tenant.domain}"
        key = skip_if_empty(client.call_as_owner("create_key", name="coach", role="provider", email=email))
        client.store_record("key", key)
    for provider in providers:
        if provider.get("may_be_linked") and client.draw_boolean(0.7):
            client.call_as_owner("link_provider", id=provider["id"])
    # Stored before the call, because the response can be lost.
    client.store_record("key", {"id": key["id"], "may_be_linked": True})
    client.call_as_staff("link_provider", id=key["id"], resource=client.draw_optional(0.8, "coach"))
    client.call_with_key(client.tenant.records["key"][key["id"]], "list_bookings")


@register_action(0.4)
def edit_time_off(client):
    resource = skip_if_empty(client.call_as_staff("get_resource_schedule", code="coach"))
    date = client.draw_date().isoformat()
    closures = [{"from": f"{date}T12:00", "to": f"{date}T13:00"}] if client.draw_boolean(0.6) else []
    client.call_as_staff(
        "edit_resource_schedule", code="coach", version=resource["version"], patch={"closures": closures}
    )


@register_action(0.5)
def manage_external_calendars(client):
    calendars = skip_if_empty(client.call_as_staff("list_external_calendars", code="coach"))["calendars"]
    if calendars:
        client.call_as_staff("remove_external_calendar", id=client.rng.choice(calendars)["id"])
    else:
        # In crash mode the receiver has no TLS, so each read fails.
        url = client.harness.create_receiver_url("calendar").replace("http:", "https:")
        client.call_as_staff("add_external_calendar", code="coach", url=url)
