"""Sends single requests, for probes during a load."""

from http.client import HTTPConnection

from bench.processes import HOST
from bench.systems import Server
from bench.wrk import TIMEOUT_SECONDS, Request
from slotkeeper.errors import UserError


def send_request(server: Server, request: Request, expected_status: int) -> bytes:
    connection = HTTPConnection(HOST, server.port, timeout=TIMEOUT_SECONDS)
    try:
        connection.request(request.method, request.path, request.body.encode() or None, request.headers)
        response = connection.getresponse()
        body = response.read()
    finally:
        connection.close()
    if response.status != expected_status:
        raise UserError(f"{request.method} {request.path} returned {response.status}: {body.decode()}")
    return body
