"""Records what the imported `slotkeeper` package stores and documents. See docs/guides/releasing.md."""

import json
import os
import tempfile
from importlib.metadata import version
from pathlib import Path
from unittest import mock
from uuid import uuid4

from demo.process import start_demo
from slotkeeper.cli.destination_secrets import put_destination_secrets
from slotkeeper.db.connect import connect
from slotkeeper.db.migrate import migrate
from slotkeeper.devtools.postgres.cluster import Cluster
from slotkeeper.simulator import Simulator
from slotkeeper.testing.databases import PostgresServer
from slotkeeper.vault import generate_encryption_key
from slotkeeper.worker.messages.push_key import derive_public_key
from support import openapi
from support.mock_services import start_mock_http_server
from support.processes import run_command
from support.stack import NOW, Stack, Venue, build_auth_headers, expect_json
from upgrades.club import Club
from upgrades.interface import describe_interface
from upgrades.recordings import RELEASES_DIRECTORY, Recording, send_request


def record_keyed_requests(stack):
    """Add an idempotency key to each later POST of `stack.http`, and append it to the returned list."""
    requests = []

    def record_request(request):
        if request.method == "POST" and "idempotency-key" not in request.headers:
            request.headers["idempotency-key"] = str(uuid4())
            names = ("authorization", "content-type", "idempotency-key")
            headers = {name: request.headers[name] for name in names if name in request.headers}
            requests.append(
                {
                    "method": "POST",
                    "path": request.url.path,
                    "headers": headers,
                    "body": request.read().decode(),
                }
            )

    stack.http.event_hooks["request"].append(record_request)
    return requests


def populate_examples(stack):
    """Calls every POST route once, in the tenant `examples`."""
    venue = Venue(stack, "examples", openapi.VENUE)
    for operation in openapi.list_operations(venue, expect_json(stack.http.get(f"{stack.url}/openapi.json"))):
        if operation.method == "POST":
            expect_json(operation.send(venue))
    return venue


def populate_club(stack, http_server, directory):
    def put_secrets(report, **variables):
        with mock.patch.dict(os.environ, variables), connect(stack.database.server_url) as server:
            list(put_destination_secrets(server, stack.vault, report))

    club = Club(stack, http_server)
    club.add_destinations(put_secrets, derive_public_key(stack.settings["SLOTKEEPER_PUSH_KEY"]))
    club.add_bookings()
    club.add_removed_service()
    club.add_credit()
    club.add_series()
    club.add_classes()
    club.add_waitlist_entry()
    club.add_closure()
    club.add_imported_rows(directory)
    club.add_credentials()
    club.venue.run_jobs()
    # Publishes the events, which queues their messages.
    expect_json(club.venue.get("/events", club.venue.owner_key))
    club.add_unfinished_work()
    return club


def add_responses(stack, requests):
    """Send `requests`, and return the successful ones with their `status` and `response`."""
    responses = [(request, send_request(stack, request)) for request in requests]
    return [
        request | {"status": response.status_code, "response": response.json()}
        for request, response in responses
        if response.is_success
    ]


def record_database(recording, database, directory):
    simulator_file = directory / "simulator.json"
    settings = {
        "SLOTKEEPER_ENCRYPTION_KEYS": generate_encryption_key(),
        "SLOTKEEPER_PUSH_KEY": generate_encryption_key(),
        "SLOTKEEPER_MAIL_FROM": "bookings@example.com",
    }
    with (
        Stack.start(database, settings, Simulator(state_file=simulator_file)) as stack,
        start_mock_http_server() as http_server,
    ):
        stack.clock.set(NOW)
        keyed_requests = record_keyed_requests(stack)
        examples = populate_examples(stack)
        club = populate_club(stack, http_server, directory)
        reads = [
            {
                "method": "GET",
                "path": f"/v1/club{path}",
                "headers": build_auth_headers(club.venue.owner_key),
                "body": None,
            }
            for path in club.list_read_paths()
        ]
        state = {
            "settings": settings,
            "club": club.records,
            "retries": add_responses(stack, keyed_requests),
            "reads": add_responses(stack, reads),
            "origins": {"server": stack.url, "stripe": stack.stripe.url, "internet": http_server.url},
            "recorded_at": stack.clock.get_time().isoformat(),
        }
        assert len(state["reads"]) == len(reads)
        assert examples.list_violations() + club.venue.list_violations() == []
        stack.stripe.wait_for_deliveries()
    recording.write_json("state", state | {"simulator": json.loads(simulator_file.read_text())})

    migrate(database.owner_url)  # Replaces the test clock with the real one.
    with connect(database.admin_url) as admin:
        admin.execute("drop schema slotkeeper_test cascade")
    recording.dump_database("database", database.admin_url)
    urls = {"SLOTKEEPER_DATABASE_URL": database.server_url, "SLOTKEEPER_MIGRATE_URL": database.owner_url}
    for tenant in ("club", "examples"):
        run_command(urls, "tenant", "export", tenant, recording.get_archive_path(tenant)).check_returncode()


def record_demo(recording, directory):
    """The database is dumped, because a PostgreSQL data directory is tied to one major version."""
    with start_demo(directory) as demo:
        manifest = demo.wait_until_ready().manifest
        booking = demo.run_sample_commands()
    with Cluster(demo.data_directory / "postgresql") as cluster:
        recording.dump_database("demo", cluster.get_url(database="slotkeeper"))
    paths = [*demo.data_directory.glob("*.json"), *demo.data_directory.glob("mail/*.eml")]
    files = {str(path.relative_to(demo.data_directory)): path.read_bytes().decode() for path in paths}
    recording.write_json("demo", {"manifest": manifest, "booking": booking, "files": files})


def record_release(recording):
    recording.directory.mkdir(parents=True)  # Fails if this version is already recorded.
    with tempfile.TemporaryDirectory() as name, Cluster(Path(name, "cluster"), {"fsync": "off"}) as cluster:
        cluster.create_database("postgres")
        with PostgresServer(cluster.get_url(), cluster).create_database() as database:
            migrate(database.owner_url)
            recording.write_json("interface", describe_interface(database.server_url))
            record_database(recording, database, Path(name))
        record_demo(recording, Path(name))


if __name__ == "__main__":
    record_release(Recording(RELEASES_DIRECTORY / version("slotkeeper")))
