"""Downloads an external calendar and has it expanded. The URL is a secret, so no reason contains it."""

import asyncio
import json
import ssl
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network
from typing import Any
from urllib.parse import urljoin, urlsplit

import httpcore2

from slotkeeper.worker.messages.adapter import AddressNotAllowedError
from slotkeeper.worker.messages.address_filter import AddressFilter
from slotkeeper.worker.messages.http_client import HttpClient

MAX_CALENDAR_BYTES = 5 * 1024 * 1024
MAX_REDIRECTS = 3
MAX_EXPANSION_PROCESSES = 4
DOWNLOAD_TIMEOUT_SECONDS = 20
EXPANSION_TIMEOUT_SECONDS = 20
# With the other two timeouts, this is shorter than a job's lease.
QUEUE_TIMEOUT_SECONDS = 70


class CalendarError(Exception):
    """The calendar cannot be read. The message is safe to show to staff."""


class CalendarReader:
    def __init__(self, allowed_networks: Sequence[IPv4Network | IPv6Network]) -> None:
        self._http_client = HttpClient(AddressFilter(allowed_networks))
        self._process_limit = asyncio.Semaphore(MAX_EXPANSION_PROCESSES)
        # A tenant has one process at a time, so its calendars cannot occupy them all.
        self._tenant_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def close(self) -> None:
        await self._http_client.close()

    async def read_calendar(self, call: dict[str, Any]) -> dict[str, Any]:
        """Raises TimeoutError if no process becomes available. The job is then retried without an alert."""
        try:
            content = await self._download_calendar(call["calendar_url"])
            async with (
                asyncio.timeout(QUEUE_TIMEOUT_SECONDS) as queue_timeout,
                self._tenant_locks[call["tenant"]],
                self._process_limit,
            ):
                queue_timeout.reschedule(None)
                return await _run_expansion(content, call["time_zone"], call["from"], call["to"])
        except CalendarError as error:
            return {"reason": str(error)}

    async def _download_calendar(self, url: str) -> bytes:
        try:
            async with asyncio.timeout(DOWNLOAD_TIMEOUT_SECONDS):
                return await self._follow_redirects(url)
        except TimeoutError:
            reason = f"The download did not finish within {DOWNLOAD_TIMEOUT_SECONDS} seconds."
        except AddressNotAllowedError:
            reason = "The host is not public, and not in SLOTKEEPER_ALLOWED_NETWORKS."
        except (OSError, ValueError, OverflowError, httpcore2.UnsupportedProtocol) as error:
            is_tls_error = isinstance(error, ssl.SSLError) or "CERTIFICATE_VERIFY_FAILED" in str(error)
            reason = "The TLS handshake failed." if is_tls_error else "The connection to the host failed."
        raise CalendarError(reason)

    async def _follow_redirects(self, url: str) -> bytes:
        for _ in range(MAX_REDIRECTS + 1):
            response = await self._http_client.send_request(
                "GET",
                url,
                {"accept": "text/calendar, */*", "accept-encoding": "identity"},
                None,
                MAX_CALENDAR_BYTES,
            )
            if response.status in (301, 302, 303, 307, 308) and response.location:
                url = urljoin(url, response.location)
                if urlsplit(url).scheme != "https" or not url.isascii():
                    raise CalendarError("The server redirected to an address that is not an https URL.")
            elif response.status != 200:
                raise CalendarError(f"The server responded with status {response.status}.")
            elif len(response.body) > MAX_CALENDAR_BYTES:
                raise CalendarError(f"The calendar is larger than {MAX_CALENDAR_BYTES} bytes.")
            else:
                return response.body
        raise CalendarError(f"The server redirected more than {MAX_REDIRECTS} times.")


async def _run_expansion(content: bytes, *arguments: str) -> dict[str, Any]:
    # Standard error is discarded, because a parser's message can quote a private event.
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "slotkeeper.worker.calendars.expansion", *arguments),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(content), EXPANSION_TIMEOUT_SECONDS)
    except TimeoutError:
        raise CalendarError(
            f"The events were not expanded within {EXPANSION_TIMEOUT_SECONDS} seconds."
        ) from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode != 0:
        raise CalendarError("The calendar has an invalid event, or needs too much memory or CPU time.")
    return dict(json.loads(output))
