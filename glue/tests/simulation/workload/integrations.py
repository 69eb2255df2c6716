"""Actions on the event feed, webhooks, calendar feeds, push, mail templates and the logo."""

from simulation.workload.client import register_action, skip_if_empty
from support.images import build_png, encode_image

# Each matching event causes a delivery, so a webhook for all types would dominate the run's time.
WEBHOOK_EVENT_TYPES = [
    ["booking.cancelled"],
    ["booking.moved", "series.created"],
    ["dispute.*", "key.*"],
    ["refund.failed", "class.*"],
]


def record_feed_page(client, after, page):
    client.tenant.feed_pages.append((after, [event["id"] for event in page["items"]]))
    client.tenant.feed_cursor = int(page["next"])
    assert int(page["next"]) == after + len(page["items"]), f"the cursor after {after} skips events: {page}"


@register_action(2)
def read_event_feed(client):
    after = client.tenant.feed_cursor
    record_feed_page(
        client, after, skip_if_empty(client.call_as_staff("list_events", after=str(after), limit=200))
    )


@register_action(0.8)
def manage_webhooks(client):
    enabled_webhooks = [
        webhook
        for webhook in skip_if_empty(client.call_as_staff("list_webhooks"))["items"]
        if not webhook["disabled_at"]
    ]
    if not enabled_webhooks or (len(enabled_webhooks) == 1 and client.draw_boolean(0.1)):
        url = client.harness.create_receiver_url(f"{client.rng.getrandbits(64):x}")
        client.store_record(
            "webhook",
            client.call_as_owner("create_webhook", url=url, types=client.rng.choice(WEBHOOK_EVENT_TYPES)),
        )
        return
    webhook = skip_if_empty(client.tenant.records["webhook"].get(client.rng.choice(enabled_webhooks)["id"]))
    if client.draw_boolean(0.15):
        skip_if_empty(client.call_as_staff("disable_webhook", id=webhook["id"]))
        if client.harness.is_sequential:
            client.harness.external_services.forbidden_addresses.add(webhook["url"])
    elif client.draw_boolean(0.5):
        rotated_webhook = skip_if_empty(client.call_as_staff("rotate_webhook_secret", id=webhook["id"]))
        assert rotated_webhook["secret"] != webhook["secret"], f"the secret is the same: {rotated_webhook}"
    else:
        last_position = client.tenant.feed_cursor
        after = max(0, last_position - 100)
        skip_if_empty(client.call_as_staff("replay_webhook", id=webhook["id"], after=str(after)))
        client.store_record("webhook", {"id": webhook["id"], "replayed": range(after + 1, last_position + 1)})


@register_action(0.8)
def create_calendar_feed(client):
    if client.draw_boolean(0.5):
        creator_token = client.pick_record("customer")["token"]
        feed = skip_if_empty(client.call("create_calendar_feed", creator_token))
    else:
        creator_token = client.pick_record("key")["secret"]
        scope = client.rng.choice([{"location": "annex"}, {"resource": "coach"}])
        feed = skip_if_empty(client.call("create_calendar_feed", creator_token, **scope))
    client.tenant.record_derived_token(feed["token"], creator_token)
    client.store_record("feed", feed | {"creator_token": creator_token})


@register_action(1.5)
def read_calendar_feed(client):
    feed = client.pick_record("feed")
    if client.draw_boolean(0.2):
        skip_if_empty(client.call("list_calendar_feeds", feed["creator_token"]))
        skip_if_empty(client.call("revoke_calendar_feed", feed["creator_token"], id=feed["id"]))
        client.tenant.revoke(feed["token"])
    entries = skip_if_empty(client.call("get_feed_calendar", feed["token"]))["entries"]
    if "customer_id" in feed:
        client.tenant.disclosed_holds.update((feed["customer_id"], entry["uid"]) for entry in entries)


@register_action(0.15)
def subscribe_to_push(client):
    key = client.pick_record("key")
    endpoint = client.harness.create_receiver_url(f"push-{key['id']}")
    skip_if_empty(
        client.call_with_key(key, "subscribe_to_push", endpoint=endpoint, p256dh="B" * 87, auth="A" * 22)
    )
    client.store_record("key", {"id": key["id"], "push_endpoint": endpoint})
    client.call_with_key(key, "list_push_subscriptions")


@register_action(0.5)
def set_mail_template(client):
    kind, subject = (
        client.rng.choice(["confirmation", "reminder", "refund"]),
        client.draw_optional(0.7, "For {{ name }}"),
    )
    client.call_as_staff(
        "set_mail_template", kind=kind, language=client.rng.choice(["en", "ja"]), subject=subject
    )
    client.call_as_staff("list_mail_templates")


@register_action(0.5)
def change_logo(client):
    client.call_as_staff("set_logo", image=encode_image(build_png(color=client.rng.randbytes(3))))
    if client.rng.random() < 0.5:
        client.call_as_staff("remove_logo")


@register_action(0.8)
def retry_messages(client):
    if client.draw_boolean(0.3):
        client.call_as_staff("retry_messages", channel=client.draw_optional(0.5, "mail"))
    for message in skip_if_empty(client.call_as_staff("list_messages", status="dead", limit=2))["items"]:
        client.call_as_staff("retry_message", id=message["id"])
