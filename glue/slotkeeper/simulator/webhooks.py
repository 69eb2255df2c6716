"""Signs events and delivers them to the webhook endpoint, retrying until it returns 2xx."""

import hmac
import json
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase

import httpx2

from .state import DAY, Account, Json, State

RESPONSE_TIMEOUT_SECONDS = 10
INITIAL_RETRY_DELAY_SECONDS = 0.25
MAX_RETRY_DELAY_SECONDS = 30
RETRY_PERIOD_SECONDS = 3 * DAY

# An event to deliver, with the account that it belongs to.
Delivery = tuple[Account, Json]


@dataclass(frozen=True)
class DeliveryAttempt:
    event_id: str
    event_type: str
    status: int | None  # None if there was no response.

    @property
    def is_accepted(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


DeliveryFuture = Future[list[DeliveryAttempt]]


def build_signature_header(body: bytes, secrets: list[str]) -> str:
    # Use real time, not the simulated clock, because receivers compare the timestamp with their clock.
    timestamp = int(time.time())
    signed_payload = b"%d.%s" % (timestamp, body)
    digests = [hmac.new(secret.encode(), signed_payload, "sha256").hexdigest() for secret in secrets]
    return ",".join([f"t={timestamp}", *(f"v1={digest}" for digest in digests)])


def is_event_type_matched(event: Json, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(event["type"], pattern) for pattern in patterns)


def build_thin_event(event: Json) -> Json:
    """Returns the notification for a destination with the thin payload style, which has no `data`."""
    stripe_object = event["data"]["object"]
    collection = stripe_object["object"].replace(".", "/") + "s"
    return {
        "id": event["id"],
        "object": "v2.core.event",
        "type": f"v1.{event['type']}",
        "created": datetime.fromtimestamp(event["created"], UTC).isoformat(),
        "livemode": event["livemode"],
        "related_object": {
            "id": stripe_object["id"],
            "type": stripe_object["object"],
            "url": f"/v1/{collection}/{stripe_object['id']}",
        },
    }


class WebhookDispatcher:
    """Sends the events of one action sequentially, and those of separate actions concurrently.

    Callers must hold `lock`, except when calling `stop`.
    """

    def __init__(self, state: State, lock: threading.Condition, save_state: Callable[[], None]) -> None:
        self.attempts: deque[DeliveryAttempt] = deque(maxlen=10_000)
        self.hold_patterns: list[str] = []
        self.held_deliveries: dict[str, Delivery] = {}
        self._state = state
        self._lock = lock
        self._save_state = save_state
        self._retry_at = dict.fromkeys(state.outbox, 0.0)
        self._retry_delays: dict[str, float] = {}
        self._is_stopping = False
        self._executor = ThreadPoolExecutor(32, "stripe-simulator-webhook")
        self._client = httpx2.Client(
            timeout=RESPONSE_TIMEOUT_SECONDS,
            trust_env=False,
            limits=httpx2.Limits(max_keepalive_connections=0),
        )

    def enqueue_events(self, account: Account, events: list[Json]) -> list[Delivery]:
        """Adds subscribed events to the outbox, and returns those that are not held."""
        ready_deliveries = []
        receiver = self._get_receiver(account)
        for event in events:
            if account.is_deauthorized and event["type"] != "account.application.deauthorized":
                continue
            if receiver.webhook_url and is_event_type_matched(event, receiver.settings["webhook_events"]):
                event["pending_webhooks"] = 1
                self._state.outbox[event["id"]] = account.name
                if is_event_type_matched(event, self.hold_patterns):
                    self.held_deliveries[event["id"]] = (account, event)
                else:
                    ready_deliveries.append((account, event))
        return ready_deliveries

    def send_events(self, deliveries: list[Delivery]) -> DeliveryFuture:
        for _account, event in deliveries:
            self.held_deliveries.pop(event["id"], None)
            self._retry_at.pop(event["id"], None)
        return self._executor.submit(self._send_in_order, deliveries)

    def send_due_retries(self) -> None:
        due_event_ids = [
            event_id for event_id, retry_time in self._retry_at.items() if retry_time <= time.monotonic()
        ]
        for name in {self._state.outbox[event_id] for event_id in due_event_ids}:
            account = self._state.accounts[name]
            self.send_events(
                [
                    (account, account.objects[event_id])
                    for event_id in due_event_ids
                    if event_id in account.objects
                ]
            )

    def discard_event(self, event_id: str) -> None:
        for mapping in (self._state.outbox, self.held_deliveries, self._retry_at, self._retry_delays):
            mapping.pop(event_id, None)
        self._lock.notify_all()

    def is_idle(self) -> bool:
        return self._state.outbox.keys() <= self.held_deliveries.keys()

    def stop(self) -> None:
        self._is_stopping = True
        self._executor.shutdown()
        self._client.close()

    def _get_receiver(self, account: Account) -> Account:
        """Returns the account whose endpoint receives the events of `account`."""
        return self._state.accounts.get(account.platform_name or "", account)

    def _send_in_order(self, deliveries: list[Delivery]) -> list[DeliveryAttempt]:
        attempts = [self._attempt_delivery(*delivery) for delivery in deliveries if not self._is_stopping]
        with self._lock:
            self._save_state()
        return attempts

    def _attempt_delivery(self, account: Account, event: Json) -> DeliveryAttempt:
        with self._lock:
            receiver = self._get_receiver(account)
            payload = build_thin_event(event) if receiver.settings["event_payload"] == "thin" else event
            # Indented like Stripe's, so that a receiver which re-serialises before verifying fails here too.
            body = json.dumps(payload, indent=2, ensure_ascii=False).encode()
            signature = build_signature_header(
                body, receiver.list_signing_secrets(self._state.clock.get_timestamp())
            )
        attempt = DeliveryAttempt(
            event["id"], event["type"], self._post_payload(receiver.webhook_url, body, signature)
        )
        with self._lock:
            self.attempts.append(attempt)
            if attempt.is_accepted:
                event["pending_webhooks"] = 0
            if (
                attempt.is_accepted
                or self._state.clock.get_timestamp() > event["created"] + RETRY_PERIOD_SECONDS
            ):
                self.discard_event(event["id"])
            elif event["id"] in self._state.outbox:
                retry_delay = self._retry_delays.get(event["id"], INITIAL_RETRY_DELAY_SECONDS)
                self._retry_at[event["id"]] = time.monotonic() + retry_delay
                self._retry_delays[event["id"]] = min(2 * retry_delay, MAX_RETRY_DELAY_SECONDS)
        return attempt

    def _post_payload(self, url: str | None, body: bytes, signature: str) -> int | None:
        if url is None:
            return None
        headers = {"Content-Type": "application/json; charset=utf-8", "Stripe-Signature": signature}
        try:
            return self._client.post(url, content=body, headers=headers).status_code
        except httpx2.RequestError:
            return None
