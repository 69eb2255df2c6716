"""Test helpers: a wrapper around the official Stripe client, and a webhook receiver."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

import httpx2
import pytest
import stripe

from slotkeeper.simulator import Account, Simulator

Json = dict[str, Any]

SESSIONS_PATH = "/v1/checkout/sessions"
SUCCESS_URL = "http://127.0.0.1/thanks?session={CHECKOUT_SESSION_ID}"

http_client = httpx2.Client(trust_env=False)


def build_line_item(amount: int = 9000, currency: str = "usd", name: str = "Portrait") -> Json:
    price = {"currency": currency, "unit_amount": amount, "product_data": {"name": name}}
    return {"price_data": price, "quantity": 1}


def build_session_params(**overrides: Any) -> Json:
    return {"mode": "payment", "line_items": [build_line_item()], "success_url": SUCCESS_URL, **overrides}


@contextmanager
def expect_stripe_error(status: int = 400, **expected: str | None) -> Iterator[None]:
    with pytest.raises(stripe.StripeError) as exception_info:
        yield
    assert exception_info.value.http_status == status
    error = json.loads(exception_info.value.http_body or "")["error"]
    assert {name: error.get(name) for name in expected} == expected


class Merchant:
    def __init__(self, simulator: Simulator, account: Account) -> None:
        self.simulator = simulator
        self.account = account
        self.client = stripe.StripeClient(account.secret_key, base_addresses=simulator.base_addresses)

    def get(self, path: str, **params: Any) -> Json:
        return dict(json.loads(self.client.raw_request("get", path, **params).body))

    def post(self, path: str, **params: Any) -> Json:
        return dict(json.loads(self.client.raw_request("post", path, **params).body))

    def create_session(self, **overrides: Any) -> Json:
        return self.post(SESSIONS_PATH, **build_session_params(**overrides))

    def create_payment(self, **overrides: Any) -> str:
        """Returns the payment intent's id."""
        return str(self.simulator.pay(self.create_session(**overrides)["id"])["payment_intent"])

    def create_refund(self, payment_intent: str, **params: Any) -> Json:
        return self.post("/v1/refunds", payment_intent=payment_intent, **params)

    def get_latest_charge(self, payment_intent: str) -> Json:
        expand = ["latest_charge.balance_transaction"]
        return dict(self.get(f"/v1/payment_intents/{payment_intent}", expand=expand)["latest_charge"])

    def list_event_types(self, pattern: str = "*") -> list[str]:
        return [event["type"] for event in self.simulator.events(self.account, pattern)]


@dataclass
class Webhook:
    body: bytes
    signature: str

    @property
    def event(self) -> Json:
        return dict(json.loads(self.body))

    def is_signed_with(self, secret: str) -> bool:
        try:
            stripe.Webhook.construct_event(self.body, self.signature, secret)
        except stripe.SignatureVerificationError:
            return False
        return True


class WebhookReceiver:
    def __init__(self) -> None:
        self.webhooks: list[Webhook] = []
        self.get_response_status: Callable[[Json], int] = lambda _event: 200
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"]))
                receiver.webhooks.append(Webhook(body, self.headers["Stripe-Signature"]))
                self.send_response_only(receiver.get_response_status(json.loads(body)))
                self.end_headers()

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/webhook"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.002]).start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def list_event_types(self) -> list[str]:
        return [webhook.event["type"] for webhook in self.webhooks]
