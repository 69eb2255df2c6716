import asyncio
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from slotkeeper.db.pool import Pool
from slotkeeper.devtools.ports import find_free_port, is_port_free
from slotkeeper.devtools.postgres.programs import get_server_account
from support.payments import assert_refunded_once, create_pending_refund
from support.processes import start_command, start_server, wait_until
from support.stack import expect_json

SEARCH_DIRECTORIES = [str(Path(__file__).parents[3] / ".tools/bin"), os.environ["PATH"], "/usr/sbin"]
PGBOUNCER = shutil.which("pgbouncer", path=os.pathsep.join(SEARCH_DIRECTORIES))


@pytest.fixture
def pooled_url(stack, tmp_path):
    if not PGBOUNCER:
        pytest.skip("pgbouncer is not installed")
    port = find_free_port()
    with psycopg.connect(stack.database.server_url) as direct:
        info = direct.info
        target = f"host={info.host} port={info.port} dbname={info.dbname} user={info.user}"
        target += f" password='{info.password}'" if info.password else ""
    account = get_server_account()
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\nbookings = {target} connect_query='set role slotkeeper_server'\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        # A small round-robin pool, so that each client uses several sessions.
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        + (f"user = {account.pw_name}\n" if account else "")
    )
    with subprocess.Popen([PGBOUNCER, "--quiet", tmp_path / "pgbouncer.ini"]) as process:
        try:
            wait_until(lambda: not is_port_free(port))
            yield f"postgresql://anyone@127.0.0.1:{port}/bookings"
        finally:
            process.kill()


def test_server_worker_and_streams_work_behind_transaction_pooler(stack, pooled_url):
    settings = stack.settings | {
        "SLOTKEEPER_DATABASE_URL": pooled_url,
        "SLOTKEEPER_LISTEN_URL": stack.database.server_url,
    }
    venues = [stack.create_venue(tenant={"name": name}) for name in ("One", "Two")]

    def create_holds(venue):
        for hour in range(12, 20):
            venue.create_hold(venue.owner_key, starts_at=f"2027-03-05T{hour}:00:00Z")
            assert expect_json(venue.get("/catalog"))["name"] == venue.definition["tenant"]["name"]

    with start_server(settings) as server, ThreadPoolExecutor(2) as pool:
        for venue in venues:
            venue.url = f"{server.url}/v1/{venue.code}"
        with stack.http.stream("GET", f"{venues[0].url}/live", params={"location": "main"}) as stream:
            list(pool.map(create_holds, venues))
            assert "event: availability" in stream.iter_lines()

        hold = create_pending_refund(venues[0])
        with start_command(settings, "worker"):
            wait_until(lambda: [row["status"] for row in venues[0].list_rows("refunds")] == ["succeeded"])
        assert_refunded_once(venues[0], hold)


def test_direct_connection_prepares_statements(stack):
    async def count_prepared_statements():
        async with Pool(stack.database.server_url, 1) as pool:
            return [await pool.fetch_value("select count(*) from pg_prepared_statements") for _ in range(10)]

    assert asyncio.run(count_prepared_statements())[-1] == 1
