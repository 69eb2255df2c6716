"""The interface of an adapter. SQL decides from the result whether to retry."""

from typing import Any, Literal, Protocol, TypedDict

DeliveryRequest = dict[str, Any]


class DeliveryResult(TypedDict, total=False):
    status: int
    reason: str
    retry_after: int
    command: Literal["RCPT", "other"]  # The SMTP command that was rejected.
    access_role: str  # The service account's role in a Google calendar.
    unsent: Literal["not_set_up", "not_allowed"]


class Adapter(Protocol):
    async def send(self, request: DeliveryRequest) -> DeliveryResult: ...


class NotConfiguredError(Exception):
    """A setting that this channel requires is not set."""


class AddressNotAllowedError(Exception):
    """The destination address is blocked, or the service cannot deliver to it."""
