"""AddressFilter, with a stub resolver and a stub network backend. No test opens a socket or queries DNS."""

import asyncio
from ipaddress import ip_network

import httpcore2
import pytest

from slotkeeper.worker.messages.adapter import AddressNotAllowedError
from slotkeeper.worker.messages.address_filter import AddressFilter
from slotkeeper.worker.messages.http_client import HttpClient

PUBLIC_ADDRESS = "93.184.215.14"


class RecordingBackend(httpcore2.AsyncMockBackend):
    def __init__(self):
        super().__init__([b"HTTP/1.1 302 Found\r\nLocation: http://10.0.0.1/\r\nConnection: close\r\n\r\n"])
        self.connected_hosts = []

    async def connect_tcp(self, host, *arguments):
        self.connected_hosts.append(host)
        return await super().connect_tcp(host, *arguments)


def send_requests(backend, *dns_results, allowed_networks=()):
    """Sends one request for each list of addresses in `dns_results`, and returns the statuses."""
    remaining_results = iter(dns_results)

    async def resolve_host(_):
        return next(remaining_results)

    async def send_all():
        client = HttpClient(
            AddressFilter([ip_network(cidr) for cidr in allowed_networks], resolve_host, backend)
        )
        return [
            (await client.send_request("POST", "http://hook.invalid/", {}, b"{}")).status for _ in dns_results
        ]

    return asyncio.run(send_all())


@pytest.mark.parametrize(
    "address",
    [
        *(
            "127.0.0.1",
            "0.0.0.0",
            "10.1.2.3",
            "172.16.0.1",
            "192.168.1.1",
            "169.254.1.1",
            "100.64.0.1",
            "224.0.0.1",
        ),
        *("::1", "::", "fe80::1%lo", "fd00::1", "fec0::1", "ff0e::1"),
        *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
    ],
)
def test_host_with_any_non_public_address_is_rejected_before_connecting(address):
    backend = RecordingBackend()
    with pytest.raises(AddressNotAllowedError):
        send_requests(backend, [PUBLIC_ADDRESS, address])
    assert backend.connected_hosts == []


def test_connection_uses_the_checked_address_and_each_request_is_checked_again():
    backend = RecordingBackend()
    with pytest.raises(AddressNotAllowedError):
        send_requests(backend, [PUBLIC_ADDRESS], ["127.0.0.1"])
    assert backend.connected_hosts == [PUBLIC_ADDRESS]


def test_only_the_allowed_networks_are_exempt():
    assert send_requests(
        RecordingBackend(), ["10.1.2.3"], ["2606:2800::1"], allowed_networks=["10.1.0.0/16"]
    ) == [302, 302]
    with pytest.raises(AddressNotAllowedError):
        send_requests(RecordingBackend(), ["10.2.0.1"], allowed_networks=["10.1.0.0/16"])
