"""The message that the demo prints when it is ready."""

import json
import shlex
from collections.abc import Iterator
from pathlib import Path

from slotkeeper.devtools.demo.sample_purchase import SamplePurchase


def format_startup_message(
    url: str, manifest_path: Path, psql_path: Path, purchase: SamplePurchase | None, console_links: list[str]
) -> Iterator[str]:
    yield f"Slotkeeper is running at {url}\n"
    yield "That page links to the booking pages. These single-use links sign in to the staff consoles:\n"
    yield from console_links
    yield ""
    if purchase:
        yield "Paste this into another terminal to hold a slot, pay for it and see the booking:\n"
        yield from (f"  {command}" for command in _build_sample_commands(url, purchase))
    else:
        yield "No venue that uses the simulator has an available slot, so there is no booking to try."
    yield f"\nSent mail is shown at {url}/mail"
    program = "import json, sys; print(json.load(sys.stdin)['database_url'])"
    yield (
        f"\nOwner keys and database URLs are in {manifest_path}. For SQL, run\n"
        f'{shlex.quote(str(psql_path))} "$(python3 -c "{program}" < {shlex.quote(str(manifest_path))})"\n'
    )
    yield "Ctrl-C stops the demo. Its data is kept."


def _build_sample_commands(url: str, purchase: SamplePurchase) -> Iterator[str]:
    order = {
        "service": purchase.service,
        "starts_at": purchase.starts_at.isoformat(),
        "customer": {"name": "Amara", "email": "amara@example.com"},
    }
    # An error response lacks the field, so the program prints the whole response and fails.
    program = "import json, sys; j = json.load(sys.stdin); print(j.get(sys.argv[1]) or sys.exit(j))"
    yield f"field() {{ python3 -c '{program}' \"$1\"; }}"
    yield f"api={url}/v1/{purchase.tenant}"
    yield f"hold=$(curl -sS $api/holds -H 'Content-Type: application/json' -d '{json.dumps(order)}')"
    yield 'id=$(printf %s "$hold" | field id)'
    yield 'auth="Authorization: Bearer $(printf %s "$hold" | field token)"'
    if purchase.has_deposit:
        yield 'page=$(curl -sS -X POST $api/holds/$id/checkout -H "$auth" | field url)'
        yield 'curl -sS "$page" -d outcome=paid'
    else:
        yield 'curl -sS -X POST $api/holds/$id/checkout -H "$auth" -o /dev/null'
    yield 'booking=$(curl -sS $api/holds/$id -H "$auth" | field booking_id)'
    yield 'curl -sS $api/bookings/$booking -H "$auth" | python3 -m json.tool'
