"""Calls the Stripe simulator in process, because HTTP would take longer than the SQL under test."""

import json
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.routing import Match

from slotkeeper.simulator import Simulator
from slotkeeper.simulator.api import Api


class _ResponseLostError(Exception):
    pass


async def _drop_connection(_request):
    raise _ResponseLostError


def _flatten_form_fields(name, value):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flatten_form_fields(f"{name}[{key}]" if name else key, item)
    else:
        yield name, json.dumps(value) if isinstance(value, bool) else value


class DirectStripe(Simulator):
    def __enter__(self):
        super().__enter__()
        self._server.api = Api(self._engine, _drop_connection)
        self._routes = self._server.api.build_routes()
        return self

    def handle_call(self, call, secret_key, stripe_account=None):
        """Returns the status and body for a job's call. The status is None if the response was lost."""
        form = urlencode(list(_flatten_form_fields("", call["params"]))).encode()
        headers = {"authorization": f"Bearer {secret_key}", "idempotency-key": call["idempotency_key"]}
        headers["stripe-account"] = stripe_account
        body = json.dumps(call["params"]).encode() if call["path"].startswith("/v2/") else form
        scope = {
            "type": "http",
            "method": call["method"].upper(),
            "path": call["path"],
            "query_string": form,
            "headers": [(name.encode(), value.encode()) for name, value in headers.items() if value],
        }

        async def receive():
            return {"type": "http.request", "body": body}

        route = next(route for route in self._routes if route.matches(scope)[0] is Match.FULL)
        try:
            # The endpoint never suspends, so it needs no event loop.
            route.endpoint(Request(scope | route.matches(scope)[1], receive)).send(None)
        except StopIteration as stop:
            return stop.value.status_code, json.loads(stop.value.body)
        except _ResponseLostError:
            return None, {"error": {"message": "The connection dropped."}}
        raise AssertionError("the simulator's endpoint suspended, which requires an event loop")
