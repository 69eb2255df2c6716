"""The watchers are raw sockets that only count messages, because they share the CPUs with the server."""

import select
import socket
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from bench.client import send_request
from bench.environment import Environment
from bench.measurement import check_hold_count
from bench.processes import HOST
from bench.report import Row
from bench.systems import Server, Slotkeeper
from bench.venue import LOCATION, TENANT_COUNT, get_slot
from bench.wrk import TIMEOUT_SECONDS
from slotkeeper.errors import UserError

HOLDS_PER_SECOND = 4
MAX_P99_MS = 250
CONNECT_BATCH_SIZE = 200

_UPGRADE_HEADERS = {
    "connection": "upgrade",
    "upgrade": "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def _connect_watchers(
    system: Slotkeeper, servers: Sequence[Server], watcher_count: int, stack: ExitStack
) -> list[socket.socket]:
    """Each process gets as many WebSockets as event streams."""
    stream_request = system.build_request(1, "GET", f"/live?location={LOCATION}")
    handshakes = (
        stream_request.encode(),
        stream_request._replace(headers=stream_request.headers | _UPGRADE_HEADERS).encode(),
    )
    watchers: list[socket.socket] = []
    for batch_start in range(0, watcher_count, CONNECT_BATCH_SIZE):
        for number in range(batch_start, min(batch_start + CONNECT_BATCH_SIZE, watcher_count)):
            address = HOST, servers[number % 2].port
            watchers.append(stack.enter_context(socket.create_connection(address, TIMEOUT_SECONDS)))
            watchers[-1].sendall(handshakes[number // 2 % 2])
        for watcher in watchers[batch_start:]:
            if not (head := watcher.recv(4096)).startswith((b"HTTP/1.1 200", b"HTTP/1.1 101")):
                raise UserError(f"A watcher was rejected: {head!r}")
            watcher.setblocking(False)
    return watchers


def _send_holds(servers: Sequence[Server], hold_count: int) -> list[float]:
    """Returns when each hold was sent."""
    started_at, send_times = time.monotonic(), []
    for number in range(hold_count):
        time.sleep(max(0, started_at + number / HOLDS_PER_SECOND - time.monotonic()))
        server = servers[number % 2]
        send_times.append(time.monotonic())
        send_request(server, server.system.build_hold_request(get_slot(number * TENANT_COUNT), number), 201)
    return send_times


def _receive_messages(watchers: Sequence[socket.socket], hold_count: int) -> list[list[float]]:
    """Returns, for each watcher, the time at which it received each hold's message."""
    state_by_descriptor: dict[int, tuple[socket.socket, list[float]]] = {
        watcher.fileno(): (watcher, []) for watcher in watchers
    }
    pending_count = hold_count * len(watchers)
    deadline = time.monotonic() + hold_count / HOLDS_PER_SECOND + TIMEOUT_SECONDS
    with select.epoll() as poller:
        for descriptor in state_by_descriptor:
            poller.register(descriptor, select.EPOLLIN)
        while pending_count > 0 and time.monotonic() < deadline:
            for descriptor, _ in poller.poll(0.1):
                watcher, times = state_by_descriptor[descriptor]
                if not (data := watcher.recv(65536)):
                    poller.unregister(descriptor)
                message_count = data.count(b'"taken"')
                times += [time.monotonic()] * message_count
                pending_count -= message_count
            time.sleep(0.001)  # Batches messages, to reduce wake-ups.
    return [times for _, times in state_by_descriptor.values()]


def run_scenario(environment: Environment) -> list[Row]:
    """From sending a hold to its message, with every watcher on one location."""
    system, watcher_count = environment.slotkeeper, environment.options.watchers
    hold_count = HOLDS_PER_SECOND * environment.options.seconds * environment.options.runs
    with ExitStack() as stack:
        servers = [stack.enter_context(system.start_server(1)) for _ in range(2)]
        stack.enter_context(environment.activate(system))
        for server in servers:
            send_request(
                server, system.build_hold_request(get_slot(1), server.port), 201
            )  # Warms up on a tenant with no watchers.
        watchers = _connect_watchers(system, servers, watcher_count, stack)
        send_future = stack.enter_context(ThreadPoolExecutor()).submit(_send_holds, servers, hold_count)
        receive_times = _receive_messages(watchers, hold_count)
        send_times = send_future.result()
        check_hold_count(system, hold_count + len(servers))

    delays = sorted(
        end - start for times in receive_times for start, end in zip(send_times, times, strict=False)
    )
    if not delays or any(len(times) > hold_count for times in receive_times):
        raise UserError("The watchers received no message, or one received a duplicate.")
    p99_ms, missed_count = delays[len(delays) * 99 // 100] * 1000, hold_count * watcher_count - len(delays)
    return [
        Row(
            f"Hold to message, {watcher_count:,} watchers of one location on two processes",
            f"p99 {p99_ms:,.0f} ms, {missed_count:,} of {hold_count * watcher_count:,} missed",
            target=f"p99 under {MAX_P99_MS} ms, none missed",
            is_met=p99_ms < MAX_P99_MS and not missed_count,
        )
    ]
