"""Measures every operation, over HTTP and as a SQL function."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime, timedelta
from functools import cache, partial
from itertools import count
from typing import Any
from uuid import uuid4

from psycopg.types.json import Jsonb

from bench.scale.cases import BASELINE_CASE, BULK_OPERATIONS, Case, Fields, list_cases
from bench.scale.costs import MAX_SAMPLES, Call, wrap_as_trial
from bench.scale.tenant import Tenant
from slotkeeper.db.catalogue import Function
from slotkeeper.errors import UserError
from slotkeeper.simulator.webhooks import build_signature_header
from support.examples import EXAMPLES
from support.openapi import PREFIX, build_operation
from support.stack import build_auth_headers, expect_json

_CUSTOM_OPERATIONS = ("stripe_webhook", "live", "get_feed_ics")
_RANGE_OFFSETS = count()
_HOLD_SAMPLES = 60  # Every other figure is divided by this one.


def _send_checked(send: Callable[[], Any]) -> None:
    if (response := send()).is_error:
        raise UserError(f"{response.request.url} returned {response.status_code}: {response.text}")


def get_routes(tenant: Tenant) -> dict[str, tuple[str, str]]:
    """Returns the method and path of each operation in the OpenAPI document."""
    return {
        entry["operationId"]: (method.upper(), path.removeprefix(PREFIX))
        for path, methods in _fetch_openapi_document(tenant)["paths"].items()
        if path.startswith(PREFIX)
        for method, entry in methods.items()
    }


@cache
def _fetch_openapi_document(tenant: Tenant) -> Any:
    return expect_json(tenant.venue.stack.http.get(f"{tenant.venue.stack.url}/openapi.json"))


def _build_example_fields(tenant: Tenant, method: str, path: str) -> Fields:
    operation = build_operation(tenant.venue, _fetch_openapi_document(tenant), method, path)
    return {
        "token": operation.token,
        **{name: value for part in operation.example.values() for name, value in part.items()},
    }


@contextmanager
def _prepare_http_call(
    tenant: Tenant, method: str, path: str, build_fields: Callable[[], Fields]
) -> Iterator[Callable[[], None]]:
    venue, fields = tenant.venue, build_fields()
    token = fields.pop("token", venue.owner_key)
    parameters = {name: value for name, value in fields.items() if f"{{{name}}}" not in path}
    if path == "/availability":
        # A unique range, so that the server's cache misses.
        parameters["to"] = (
            datetime.fromisoformat(parameters["to"]) + timedelta(seconds=next(_RANGE_OFFSETS))
        ).isoformat()
    send = partial(venue.get, **parameters) if method == "GET" else partial(venue.post, **parameters)
    yield partial(_send_checked, partial(send, path.format(**fields), token))


@contextmanager
def _prepare_sql_call(
    tenant: Tenant, function: Function, build_fields: Callable[[], Fields]
) -> Iterator[Callable[[], object]]:
    fields = build_fields()
    types = {
        argument["name"]: argument["type"] for argument in function["arguments"] if argument["name"] in fields
    }
    types |= {"tenant": "text", "token": "text"}
    query = "select booking.{}({}) from jsonb_to_record(%s) a ({})".format(
        function["name"],
        ", ".join(f'"{name}" => a."{name}"' for name in types),
        ", ".join(f'"{name}" {sql_type}' for name, sql_type in types.items()),
    )
    with tenant.prepare_rolled_back_call(
        query, [Jsonb({"tenant": tenant.venue.code, "token": tenant.venue.owner_key} | fields)]
    ) as call:
        yield call


def _list_custom_calls(tenant: Tenant) -> Iterator[Call]:
    venue, stack = tenant.venue, tenant.venue.stack

    def prepare_get(path: str, token: str | None = None) -> Callable[[], None]:
        return partial(_send_checked, partial(stack.http.get, path, headers=build_auth_headers(token)))

    @contextmanager
    def prepare_webhook() -> Iterator[Callable[[], None]]:
        stack.stripe.hold_events()
        stack.stripe.pay(venue.open_checkout(venue.create_hold(venue.owner_key))["url"])
        body = json.dumps(
            stack.stripe.events(venue.account, "checkout.session.completed")[-1] | {"id": str(uuid4())}
        )
        stack.stripe.drop_events()
        headers = {"stripe-signature": build_signature_header(body.encode(), [venue.account.webhook_secret])}
        yield partial(
            _send_checked,
            partial(stack.http.post, f"{venue.url}/stripe/main/webhook", content=body, headers=headers),
        )

    def open_live_stream() -> None:
        with stack.http.stream("GET", f"{venue.url}/live?location=main") as stream:
            next(stream.raise_for_status().iter_raw())

    def prepare_feed_request() -> Callable[[], None]:
        return prepare_get(f"{venue.url}/calendars/{EXAMPLES['get_feed_calendar'](venue)['token']}.ics")

    def prepare_pay_link_request() -> Callable[[], None]:
        return prepare_get(f"{venue.url}/pay/{EXAMPLES['follow_pay_link'](venue)['token']}")

    def format_route(name: str) -> str:
        return " ".join(get_routes(tenant)[name])

    yield Call("route", format_route("stripe_webhook"), prepare_webhook)
    yield Call("route", format_route("live"), wrap_as_trial(open_live_stream))
    yield Call(
        "route", format_route("get_feed_ics"), lambda: nullcontext(prepare_feed_request()), is_bulk=True
    )
    yield Call("route", "GET /pay/{token}", lambda: nullcontext(prepare_pay_link_request()))
    for path in ("/return", "/push_key"):
        yield Call("route", f"GET {path}", wrap_as_trial(prepare_get(venue.url + path)))
    for path in ("/healthz", "/readyz", "/metrics", "/openapi.json"):
        yield Call("route", f"GET {path}", wrap_as_trial(prepare_get(stack.url + path, "bench")))


def list_calls(tenant: Tenant) -> Iterator[Call]:
    functions = {
        function["name"]: function for function in tenant.list_functions() if function["schema"] == "booking"
    }
    paths = get_routes(tenant)
    examples = [
        Case(name, "", partial(_build_example_fields, tenant, *path))
        for name, path in paths.items()
        if name not in _CUSTOM_OPERATIONS
    ]
    for case in (*list_cases(tenant), *examples):
        method, path = paths[case.operation]
        is_bulk = case.is_bulk or case.operation.removesuffix("_csv") in BULK_OPERATIONS
        max_samples = _HOLD_SAMPLES if case.name == BASELINE_CASE else MAX_SAMPLES
        tenant.reset_example_state()
        if function := functions.get(case.operation):
            # SQL calls are rolled back, so all samples can use the same arguments.
            trial = partial(_prepare_sql_call, tenant, function, cache(case.build_fields))
            yield Call("function", f"booking.{case.operation}", trial, case.name, is_bulk, max_samples)
        yield Call(
            "route",
            f"{method} {path}",
            partial(_prepare_http_call, tenant, method, path, case.build_fields),
            case.name,
            is_bulk,
            max_samples,
        )
    yield from _list_custom_calls(tenant)
