"""Incomplete, oversized and malformed requests, sent to the server's protocol with a short timeout."""

import asyncio

import pytest
import uvicorn
from uvicorn.server import ServerState

from slotkeeper.api.connection import track_responses
from slotkeeper.api.protocol import MAX_HEAD_BYTES, BoundedProtocol, create_websocket_protocol

GET = b"GET / HTTP/1.1\r\nhost: a\r\n"
POST = b"POST / HTTP/1.1\r\nhost: a\r\ntransfer-encoding: chunked\r\n\r\n"
TIMEOUT_SECONDS = 0.05


async def respond_slowly(scope, receive, send):
    while scope["path"] != "/early" and (await receive()).get("more_body"):
        pass
    await asyncio.sleep(TIMEOUT_SECONDS * 3)
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


async def read_until_closed(request, timeout_seconds, after_response=b""):
    config = uvicorn.Config(
        track_responses(respond_slowly),
        interface="asgi3",
        timeout_keep_alive=timeout_seconds,
        log_config=None,
        ws=create_websocket_protocol,
    )
    state = {"problems": {"malformed_request": {"status": 400}, "headers_too_large": {"status": 431}}}
    loop = asyncio.get_running_loop()
    async with await loop.create_server(
        lambda: BoundedProtocol(config=config, server_state=ServerState(), app_state=state), "127.0.0.1"
    ) as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writer.write(request)
        try:
            async with asyncio.timeout(30):
                head = await reader.readuntil(b"\r\n\r\n") if after_response else b""
                writer.write(after_response)
                return head + await reader.read()
        finally:
            writer.close()


@pytest.mark.parametrize("data", [b"", GET, POST + b"1\r\nx\r\n"], ids=["nothing", "head", "body"])
def test_stalled_request_is_disconnected(data):
    assert asyncio.run(read_until_closed(data, TIMEOUT_SECONDS)) == b""


def test_response_may_take_longer_than_request_timeout():
    assert asyncio.run(read_until_closed(GET + b"\r\n", TIMEOUT_SECONDS)).startswith(b"HTTP/1.1 204")


def test_oversized_trailers_close_connection():
    assert asyncio.run(read_until_closed(POST + b"0\r\n" + b"a: b\r\n" * 6000, 3600)) == b""


def test_idle_connection_is_closed_when_request_ends_after_its_response():
    request = POST.replace(b"/ ", b"/early ")
    response = asyncio.run(read_until_closed(request, TIMEOUT_SECONDS * 20, after_response=b"0\r\n\r\n"))
    assert response.startswith(b"HTTP/1.1 204")


@pytest.mark.parametrize(("head_size", "status"), [(MAX_HEAD_BYTES, b"204"), (MAX_HEAD_BYTES + 1, b"431")])
def test_head_is_limited_to_max_head_bytes(head_size, status):
    head = (GET + b"connection: close\r\npadding: ").ljust(head_size - 4, b"x") + b"\r\n\r\n"
    assert asyncio.run(read_until_closed(head, 3600)).split()[1] == status


def test_target_that_only_uvicorn_rejects_returns_problem():
    response = asyncio.run(read_until_closed(GET.replace(b"/ ", b"http://a:99999/ ") + b"\r\n", 3600))
    assert response.startswith(b"HTTP/1.1 400")
    assert b"application/problem+json" in response


def test_invalid_websocket_handshake_is_rejected_and_closed():
    request = GET + b"connection: upgrade\r\nupgrade: websocket\r\n\r\n"
    assert asyncio.run(read_until_closed(request, 3600)).startswith(b"HTTP/1.1 400")


def test_pipelined_requests_each_get_response():
    requests = GET + b"\r\n" + GET + b"connection: close\r\n\r\n"
    assert asyncio.run(read_until_closed(requests, 3600)).count(b"HTTP/1.1 204") == 2
