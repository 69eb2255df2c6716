"""A client that openapi-python-client generates from /openapi.json."""

import json
import subprocess
import sys
from datetime import datetime, timedelta
from importlib import import_module

import pytest

from support.stack import AMARA, START


@pytest.fixture(scope="module")
def import_generated(document, tmp_path_factory):
    """A function that imports a module of the generated package."""
    directory = tmp_path_factory.mktemp("client")
    (directory / "openapi.json").write_text(json.dumps(document))
    (directory / "config.json").write_text('{"post_hooks": []}')
    options = "--path openapi.json --config config.json --meta none --output-path generated --fail-on-warning"
    subprocess.run(
        [sys.executable, "-m", "openapi_python_client", "generate", *options.split()],
        cwd=directory,
        check=True,
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(directory)
        yield lambda name: import_module(f"generated.{name}")


def test_generated_client_books_and_pays(stack, import_generated):
    venue = stack.create_venue()
    models = import_generated("models")

    def call_operation(name, token=None, **arguments):
        clients = import_generated("client")
        options = {"base_url": stack.url, "httpx_args": {"trust_env": False}}
        with (
            clients.AuthenticatedClient(token=token, **options)
            if token
            else clients.Client(**options) as client
        ):
            return import_generated(f"api.{name}").sync(venue.code, client=client, **arguments)

    start = datetime.fromisoformat(START)
    [slot] = call_operation(
        "availability.availability", service="shoot", from_=start, to=start + timedelta(minutes=1)
    ).slots
    body = models.CreateHoldBody(service="shoot", starts_at=slot.starts_at, customer=models.Contact(**AMARA))
    hold = call_operation("holds.create_hold", body=body, idempotency_key="first")
    checkout = call_operation("checkout.open_checkout", hold.token, id=hold.id)
    stack.stripe.pay(checkout.url)
    [booking] = call_operation(
        "bookings.list_bookings", venue.owner_key, status=models.ListBookingsStatus.CONFIRMED
    ).items

    assert (booking.hold_id, booking.paid) == (hold.id, 9000)
    assert booking.status is models.BookingStatus.CONFIRMED
    assert call_operation("holds.create_hold", body=body).code == "slot_full"


def test_generated_client_parses_an_unknown_event_type_and_error_code(stack, import_generated):
    venue = stack.create_venue()
    models = import_generated("models")
    event = venue.get("/events", venue.owner_key).json()["items"][0]
    problem = venue.get("/events").json()

    assert models.Event.from_dict(event | {"type": "added.later"}).type_ == "added.later"
    assert models.Problem.from_dict(problem | {"code": "added_later"}).code == "added_later"
