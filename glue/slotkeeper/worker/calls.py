"""Dispatches a job's external call to Stripe, a message channel or an external calendar."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from slotkeeper.settings import ConnectSettings, MessageSettings
from slotkeeper.vault import Vault
from slotkeeper.worker.messages.dispatcher import MessageDispatcher
from slotkeeper.worker.stripe_calls import StripeCallExecutor

if TYPE_CHECKING:
    from slotkeeper.worker.calendars.reader import CalendarReader


class ExternalCallDispatcher:
    def __init__(
        self, settings: MessageSettings, vault: Vault, connect: ConnectSettings | None = None
    ) -> None:
        self._stripe = StripeCallExecutor(vault, connect)
        self._messages = MessageDispatcher(settings, vault)
        self._settings = settings

    async def execute_call(self, call: Any) -> dict[str, Any]:
        if "calendar_url" in call:
            return await self._calendar_reader.read_calendar(call)
        return await (
            self._messages.deliver_message(call) if "channel" in call else self._stripe.execute_call(call)
        )

    async def close(self) -> None:
        await self._stripe.close()
        await self._messages.close()
        if "_calendar_reader" in vars(self):
            await self._calendar_reader.close()

    @cached_property
    def _calendar_reader(self) -> "CalendarReader":
        from slotkeeper.worker.calendars.reader import CalendarReader  # noqa: PLC0415 - saves memory.

        return CalendarReader(self._settings.allowed_networks)
