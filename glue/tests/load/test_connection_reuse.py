"""The pool reuses connections in LIFO order, and a response is sent in one write."""

import asyncio
import socket
from urllib.parse import urlsplit

from slotkeeper.db.pool import Pool


def test_pool_reuses_most_recently_used_connection(stack):
    async def list_backend_pids():
        async with Pool(stack.database.server_url, 2) as pool:
            query = "select pg_backend_pid() from pg_sleep(0.01)"
            while len(set(await asyncio.gather(pool.fetch_value(query), pool.fetch_value(query)))) < 2:
                pass
            return {await pool.fetch_value(query) for _ in range(4)}

    assert len(asyncio.run(list_backend_pids())) == 1


def test_response_is_sent_in_one_write_and_head_response_has_no_body(stack):
    address = urlsplit(stack.url)
    with socket.create_connection((address.hostname, address.port), timeout=5) as client:
        for method, expected_suffix in [("GET", b'{"status":"ok"}'), ("HEAD", b"\r\n\r\n")] * 5:
            client.sendall(f"{method} /healthz HTTP/1.1\r\nhost: test\r\n\r\n".encode())
            response = client.recv(4096)
            assert response.startswith(b"HTTP/1.1 200")
            assert response.endswith(expected_suffix)


def test_pool_passes_released_connection_to_waiting_call(stack):
    async def run_calls():
        async with Pool(stack.database.server_url, 1) as pool:
            return await asyncio.gather(*(pool.fetch_value("select 1") for _ in range(5)))

    assert asyncio.run(run_calls()) == [1] * 5


def test_replace_connections_replaces_idle_and_busy_connections(stack):
    async def list_backend_pids():
        query = "select pg_backend_pid() from pg_sleep(0.05)"
        async with Pool(stack.database.server_url, 1) as pool:
            idle_pid = await pool.fetch_value(query)
            await pool.replace_connections()
            await pool.fetch_value(query)
            busy_pid, _ = await asyncio.gather(pool.fetch_value(query), pool.replace_connections())
            return {idle_pid, busy_pid, await pool.fetch_value(query)}

    assert len(asyncio.run(list_backend_pids())) == 3
