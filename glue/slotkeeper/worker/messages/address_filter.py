"""Prevents server-side request forgery through the URLs that tenants and browsers supply.

The connection uses the same IP addresses that were checked, so DNS rebinding cannot bypass the check.
"""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

import httpcore2

from slotkeeper.worker.messages.adapter import AddressNotAllowedError

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Separate from the event loop's small default executor, which slow lookups would exhaust for mail and Stripe.
_DNS_EXECUTOR = ThreadPoolExecutor(64, "lookup")


async def resolve_host(host: str) -> list[str]:
    records = await asyncio.get_running_loop().run_in_executor(
        _DNS_EXECUTOR, socket.getaddrinfo, host, None, 0, socket.SOCK_STREAM
    )
    return [str(record[4][0]) for record in records]


def _unwrap_ipv4_address(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Returns the embedded IPv4 address of a NAT64, IPv4-mapped or 6to4 address, and otherwise `address`."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


class AddressFilter(httpcore2.AsyncNetworkBackend):
    def __init__(
        self,
        allowed_networks: Sequence[IPv4Network | IPv6Network],
        resolver: Callable[[str], Awaitable[list[str]]] = resolve_host,
        backend: httpcore2.AsyncNetworkBackend | None = None,
    ) -> None:
        self._allowed_networks = allowed_networks
        self._resolver = resolver
        self._backend = backend or httpcore2.AnyIOBackend()

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,  # noqa: ASYNC109 - httpcore names the arguments.
        local_address: str | None = None,
        socket_options: Iterable[httpcore2.SOCKET_OPTION] | None = None,
    ) -> httpcore2.AsyncNetworkStream:
        *first_addresses, last_address = addresses = await self._resolver(host)
        if not all(map(self._is_allowed, addresses)):
            raise AddressNotAllowedError(f"{host} is not public, and not in SLOTKEEPER_ALLOWED_NETWORKS.")
        for address in first_addresses:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return await self._backend.connect_tcp(address, port, timeout, local_address, socket_options)
        return await self._backend.connect_tcp(last_address, port, timeout, local_address, socket_options)

    def _is_allowed(self, text: str) -> bool:
        address = _unwrap_ipv4_address(ip_address(text))
        is_unicast = address in _GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
        return (address.is_global and is_unicast) or any(
            address in network for network in self._allowed_networks
        )
