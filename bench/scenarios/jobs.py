import asyncio
import json
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import pairwise
from statistics import harmonic_mean

from aiosmtpd.handlers import Sink

from bench.databases import create_scratch_database
from bench.environment import Environment
from bench.processes import HOST, start_process
from bench.report import Row
from bench.venue import build_venue_definition, format_tenant_code
from slotkeeper.devtools.demo.mailbox import run_smtp_server
from slotkeeper.devtools.ports import find_free_port
from slotkeeper.errors import UserError

TENANT = format_tenant_code(1)
MAIL_COUNT = 500
WEBHOOK_COUNT = 2000
MIN_RATE_RATIO = 0.7
PROGRESS_TIMEOUT_SECONDS = 30

# These jobs' subjects do not exist, so the run measures only the queue's overhead.
_ENQUEUE_BACKLOG = """
    select count(booking_core.enqueue_job(%s, 'forget_sign_in_link', booking_core.generate_id()))
    from generate_series(1, %s)
"""
_REQUEST_SIGN_IN_LINKS = """
    select count(booking.request_sign_in_link(%s, null, n || '@example.com')) from generate_series(1, %s) n
"""
_LOG_EVENTS = """
    select count(booking_core.log_event(c, 'bench.event', booking_core.generate_id()))
    from booking_core.enter_tenant(%s) c, generate_series(1, %s)
"""
_COUNT_BACKLOG = "select count(*) from booking_data.jobs where kind = 'forget_sign_in_link'"
_COUNT_SENT = "select count(*) from booking_data.messages where status = 'sent' and kind = %s"


async def _handle_webhooks(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(asyncio.IncompleteReadError):
        while headers := await reader.readuntil(b"\r\n\r\n"):
            await reader.readexactly(int(headers.lower().partition(b"content-length:")[2].split()[0]))
            writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
    writer.close()


@contextmanager
def _start_webhook_receiver() -> Iterator[str]:
    port, loop = find_free_port(), asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(_handle_webhooks, HOST, port))
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield f"http://{HOST}:{port}/"
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        server.close()


def _measure_drain_rates(
    environment: Environment, settings: Mapping[str, str], job_count: int, count_done: Callable[[], int]
) -> list[float]:
    """Starts a worker, and returns its rate in each quarter of the work."""
    with start_process(
        [sys.executable, "-m", "slotkeeper", "worker"], settings, environment.log_directory, "worker started"
    ):
        samples = [(time.monotonic(), 0)]
        while samples[-1][1] < job_count:
            time.sleep(0.05 if job_count < 10_000 else 0.5)
            if (done_count := count_done()) > samples[-1][1]:
                samples.append((time.monotonic(), done_count))
            elif time.monotonic() > samples[-1][0] + PROGRESS_TIMEOUT_SECONDS:
                raise UserError(f"The worker stopped at {done_count:,} of {job_count:,} jobs.")
    quartile_samples = dict.fromkeys(
        next(sample for sample in samples if sample[1] >= job_count * quarter / 4) for quarter in range(5)
    )
    return [(end[1] - start[1]) / (end[0] - start[0]) for start, end in pairwise(quartile_samples)]


def run_scenario(environment: Environment) -> list[Row]:
    """One worker on one tenant: a backlog of database-only jobs, then mail and webhooks to loopback."""
    backlog_size, venue = environment.options.jobs, json.dumps(build_venue_definition(1, 1))
    with (
        create_scratch_database(environment.cluster) as database,
        run_smtp_server(Sink()) as smtp_url,
        _start_webhook_receiver() as url,
    ):
        owner_key = database.fetch_value("select booking_ops.apply_venue(%s) ->> 'owner_key'", venue)
        settings = {
            "SLOTKEEPER_DATABASE_URL": database.get_url("slotkeeper_server"),
            "SLOTKEEPER_SMTP_URL": smtp_url,
            "SLOTKEEPER_MAIL_FROM": "bookings@example.com",
            "SLOTKEEPER_ALLOWED_NETWORKS": HOST,
        }
        database.fetch_value(_ENQUEUE_BACKLOG, TENANT, backlog_size)
        rates = _measure_drain_rates(
            environment, settings, backlog_size, lambda: backlog_size - database.fetch_value(_COUNT_BACKLOG)
        )
        database.fetch_value(_REQUEST_SIGN_IN_LINKS, TENANT, MAIL_COUNT)
        mail_rates = _measure_drain_rates(
            environment, settings, MAIL_COUNT, lambda: database.fetch_value(_COUNT_SENT, "sign_in")
        )
        database.fetch_value(
            "select booking.create_webhook(%s, %s, %s, '{bench.event}')", TENANT, owner_key, url
        )
        database.fetch_value(_LOG_EVENTS, TENANT, WEBHOOK_COUNT)
        webhook_rates = _measure_drain_rates(
            environment, settings, WEBHOOK_COUNT, lambda: database.fetch_value(_COUNT_SENT, "event")
        )
    return [
        Row(
            f"Jobs, draining a backlog of {backlog_size:,}",
            f"{harmonic_mean(rates):,.0f}/s; by quarter {', '.join(f'{rate:,.0f}' for rate in rates)}",
            target=f"slowest quarter at least {MIN_RATE_RATIO:g}x the fastest",
            is_met=min(rates) >= MIN_RATE_RATIO * max(rates),
        ),
        Row(f"Mail, {MAIL_COUNT:,} sign-in links by SMTP", f"{harmonic_mean(mail_rates):,.0f}/s"),
        Row(f"Webhooks, {WEBHOOK_COUNT:,} to one endpoint", f"{harmonic_mean(webhook_rates):,.0f}/s"),
    ]
