"""Clients of GET /live, one per transport, with the same interface."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

TIMEOUT_SECONDS = 15


class StreamRejectedError(Exception):
    def __init__(self, status, headers, body):
        assert headers["content-type"] == "application/problem+json"
        super().__init__(status, json.loads(body)["code"])


def build_live_url(server_url, tenant, location="main"):
    return f"{server_url}/v1/{tenant}/live?location={location}"


@contextmanager
def open_event_stream(url):
    """An iterator over the messages, which ends when the server closes the stream."""

    def read_messages():
        for line in response:
            if line.startswith(b"event: "):
                message = json.loads(response.readline().removeprefix(b"data: "))
                assert line.decode() == f"event: {message['type']}\n"
                yield message

    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("GET", f"{parts.path}?{parts.query}")
        with connection.getresponse() as response:
            if response.status != 200:
                raise StreamRejectedError(response.status, response.headers, response.read())
            assert response.headers["content-type"] == "text/event-stream"
            yield read_messages()


@contextmanager
def open_websocket(url):
    """An iterator over the messages, which ends when the server closes the socket for a restart."""

    def read_messages():
        try:
            while True:
                yield json.loads(socket.recv(TIMEOUT_SECONDS))
        except ConnectionClosed:
            assert socket.close_code == 1012

    try:
        with connect(url.replace("http", "ws", 1), proxy=None, max_queue=None) as socket:
            yield read_messages()
    except InvalidStatus as error:
        response = error.response
        raise StreamRejectedError(response.status_code, response.headers, response.body) from None


TRANSPORTS = [open_event_stream, open_websocket]
