"""A process releases the subscriptions, sockets and backlogs of its watchers."""

import socket
from contextlib import ExitStack, contextmanager
from itertools import islice
from time import monotonic
from urllib.parse import urlsplit

import psutil
import pytest

from slotkeeper.api.live import hub
from support.processes import wait_until
from support.sessions import get_live_channel, list_listener_statements
from support.stack import Stack
from support.streams import build_live_url, open_websocket

UPGRADE_HEADERS = (
    "connection: upgrade\r\nupgrade: websocket\r\n"
    "sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
NOTIFICATION_BURST = """
    select count(pg_notify(
      %s, json_build_object('type', 'availability', 'resource', repeat('r', 2000), 'n', n)::text
    ))
    from generate_series(1, 1000) n
"""


@pytest.fixture(scope="module")
def isolated_stack(postgres, template):
    """A stack whose server is the only one on its database."""
    with postgres.create_database(template) as database, Stack.start(database) as stack:
        yield stack


@contextmanager
def open_unread_stream(url, open_stream):
    parts = urlsplit(url)
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.connect((parts.hostname, parts.port))
        headers = UPGRADE_HEADERS if open_stream is open_websocket else ""
        client.sendall(f"GET {parts.path}?{parts.query} HTTP/1.1\r\nhost: test\r\n{headers}\r\n".encode())
        assert client.recv(12) in (b"HTTP/1.1 200", b"HTTP/1.1 101")
        yield client.getsockname()


def test_listener_subscribes_only_while_channel_has_watchers(isolated_stack, open_stream):
    venue, _unwatched = isolated_stack.create_venue(), isolated_stack.create_venue()
    channel = get_live_channel(venue)
    with ExitStack() as watchers:
        for _ in range(10):
            watchers.enter_context(open_stream(build_live_url(isolated_stack.url, venue.code)))
        assert list_listener_statements(isolated_stack) == [f'listen "{channel}"']
    wait_until(lambda: list_listener_statements(isolated_stack) == [f'unlisten "{channel}"'])


def test_channel_retained_by_cache_is_removed_after_60_seconds(monkeypatch):
    test_hub = hub.Hub()
    test_hub.retain_channel("cached")
    test_hub.remove_unused_channels()
    assert list(test_hub.channels) == ["cached"]
    monkeypatch.setattr(hub, "monotonic", lambda: monotonic() + 61)
    test_hub.remove_unused_channels()
    assert not test_hub.channels


def test_slow_client_is_disconnected_while_others_receive_every_message(isolated_stack, open_stream):
    venue = isolated_stack.create_venue()
    url, channel = build_live_url(isolated_stack.url, venue.code), get_live_channel(venue)

    def list_peer_addresses():
        return [
            connection.raddr for connection in psutil.Process(isolated_stack.server.pid).net_connections()
        ]

    with open_unread_stream(url, open_stream) as address:
        assert address in list_peer_addresses()
        with open_stream(url) as messages:
            for _ in range(15):
                isolated_stack.query_as_server(NOTIFICATION_BURST, channel)
                assert [message["n"] for message in islice(messages, 1000)] == list(range(1, 1001))
                if address not in list_peer_addresses():
                    break
        assert address not in list_peer_addresses()
        # The hub removes a channel only when it has no watcher, so UNLISTEN shows that the backlog is freed.
        wait_until(lambda: list_listener_statements(isolated_stack) == [f'unlisten "{channel}"'])
