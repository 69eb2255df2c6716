import json
from contextlib import ExitStack
from datetime import UTC, datetime

import psycopg
import pytest
from cryptography.hazmat.primitives import serialization

from slotkeeper.db.migrate import migrate
from slotkeeper.db.sources import SQL_ROOT
from slotkeeper.devtools.demo.mailbox import run_smtp_server
from slotkeeper.simulator import Simulator
from support.mock_services import PEM, Inbox, MockService, MockWebhookReceiver, start_mock_http_server
from support.stack import Stack, Venue
from upgrades.recordings import import_archive, list_recordings

TENANTS = ("club", "examples")
SESSION_START = datetime.now(UTC)
# The last step of sql/citus/functions.sql. Its other steps name helpers that an earlier release may not have.
DISTRIBUTE_FUNCTIONS = """
    select create_distributed_function(oid, '$1', colocate_with => 'booking_data.tenants') from pg_proc
    where pronamespace::regnamespace::text in ('booking', 'booking_ops', 'booking_json')
      and pronargs > 0 and proargnames[1] in ('tenant', 'p_tenant')
"""
FUNCTION_DEFINITIONS = """
    select pg_get_functiondef(oid) from pg_proc where proowner = 'slotkeeper_definer'::regrole order by oid
"""


@pytest.fixture(scope="session", params=list_recordings(), ids=str)
def recording(request):
    return request.param


class MockAcceptingService(MockService):
    """Accepts every request."""

    def handle_request(self, method, path, headers, body):
        self.received.append(body)
        return 200, "ok", {}


class RecordedVenue(Venue):
    def __init__(self, stack, code):
        self.stack, self.code, self.url = stack, code, f"{stack.url}/v1/{code}"
        self.account = stack.stripe.add_account(f"{code}-main", f"{self.url}/stripe/main/webhook")


class Installation:
    """The current server on a release's upgraded data, at the instant when it was recorded."""

    def __init__(self, database, state, directory, cleanup):
        self.state, self.records = state, state["club"]
        self.inbox = Inbox()
        self.http_server = cleanup.enter_context(start_mock_http_server())
        settings = state["settings"] | {
            "SLOTKEEPER_SMTP_URL": cleanup.enter_context(run_smtp_server(self.inbox)),
            "SLOTKEEPER_ALLOWED_NETWORKS": "127.0.0.1",
            "SLOTKEEPER_GOOGLE_URL": self.http_server.url,
        }
        simulator_file = self._write_simulator_file(directory)
        self.stack = cleanup.enter_context(
            Stack.start(database, settings, Simulator(state_file=simulator_file))
        )
        self.stack.clock.set(state["recorded_at"])
        self.stack.stripe.set_clock(self.stack.clock.get_time())
        self.club, self.examples = (RecordedVenue(self.stack, code) for code in TENANTS)
        self.club.owner_key = self.records["owner_key"]
        self.destinations = self._start_destinations()
        self._replace_recorded_origins()
        self.reads = json.loads(
            json.dumps(state["reads"]).replace(state["origins"]["internet"], self.http_server.url)
        )

    def _write_simulator_file(self, directory):
        """Write the simulator's state without the recorded ports, and with its clock stopped at 0."""
        state = self.state["simulator"]
        accounts = {name: account | {"webhook_url": None} for name, account in state["accounts"].items()}
        path = directory / "simulator.json"
        path.write_text(json.dumps(state | {"accounts": accounts, "port": 0, "clock": {"stopped_at": 0}}))
        return path

    def _start_destinations(self):
        destinations = {}
        for channel, url in self.records["destination_urls"].items():
            path = url.removeprefix(self.state["origins"]["internet"])
            service = (MockWebhookReceiver if channel == "webhook" else MockAcceptingService)(
                self.http_server.url + path
            )
            destinations[channel] = self.http_server.services[path] = service
        destinations["webhook"].secret = self.records["webhook_secret"]
        key = serialization.load_pem_private_key(self.records["google_key"].encode(), None).public_key()
        self.http_server.google._public_key = key.public_bytes(
            PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        return destinations

    def _replace_recorded_origins(self):
        """Point stored URLs at this run's mocks. Slack's URL is encrypted, so it is decrypted first."""
        stack, origins = self.stack, (self.state["origins"]["internet"], self.http_server.url)
        stack.query_as_admin("update booking_data.stripe_accounts set api_base = %s", stack.stripe.url)
        stack.query_as_admin(
            "update booking_data.destinations set address = replace(address, %s, %s)", *origins
        )
        [slack] = stack.query_as_admin(
            "select id, secrets from booking_data.destinations where channel = 'slack'"
        )
        secrets = stack.vault.encrypt_text(stack.vault.decrypt_text(slack["secrets"]).replace(*origins))
        stack.query_as_admin(
            "update booking_data.destinations set secrets = %s where id = %s", secrets, slack["id"]
        )


def distribute_restored_database(database):
    """Runs the Citus steps of a deploy on a dump of plain PostgreSQL."""
    with psycopg.connect(database.admin_url) as admin:
        admin.execute("set citus.multi_shard_modify_mode = 'sequential'; set role slotkeeper_owner")
        admin.execute((SQL_ROOT / "citus/tables.sql").read_bytes())
        admin.commit()
        # The restore created these on the coordinator only, because they depend on the tables.
        admin.execute("set check_function_bodies = off; set role slotkeeper_definer")
        for (definition,) in admin.execute(FUNCTION_DEFINITIONS).fetchall():
            admin.execute(definition)
        admin.execute(DISTRIBUTE_FUNCTIONS)


@pytest.fixture(scope="session")
def migrated_database(postgres, recording):
    """The release's database after `slotkeeper migrate`. Tests that write use a copy."""
    with postgres.create_database() as database:
        recording.restore_database("database", database.admin_url)
        if database.worker_urls:
            distribute_restored_database(database)
        migrate(database.owner_url)
        yield database


@pytest.fixture(scope="module", params=["migrated", "imported"])
def installation(request, postgres, template, recording, migrated_database, tmp_path_factory):
    """The release's data, upgraded by `slotkeeper migrate` or by `slotkeeper tenant import`."""
    with ExitStack() as cleanup:
        is_imported = request.param == "imported"
        if is_imported and postgres.workers:
            pytest.skip("`slotkeeper tenant import` is for plain PostgreSQL")
        database = cleanup.enter_context(
            postgres.create_database(template if is_imported else migrated_database)
        )
        for tenant in TENANTS if is_imported else ():
            import_archive(database, recording.get_archive_path(tenant))
        state = recording.read_json("state")
        installation = Installation(database, state, tmp_path_factory.mktemp("upgrade"), cleanup)
        # A migration schedules its jobs by the real clock, which may be later than the recorded one.
        installation.stack.query_as_admin(
            "update booking_data.jobs set run_at = least(run_at, %s) where run_at between %s and now()",
            state["recorded_at"],
            SESSION_START,
        )
        yield installation
