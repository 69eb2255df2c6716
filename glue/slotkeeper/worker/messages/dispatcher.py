"""Routes each message to its channel's adapter. Adapters are imported on first use, to save memory."""

# ruff: noqa: PLC0415

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING, Any

from slotkeeper.errors import UserError
from slotkeeper.settings import MessageSettings
from slotkeeper.vault import Vault
from slotkeeper.worker.messages.adapter import (
    Adapter,
    AddressNotAllowedError,
    DeliveryRequest,
    DeliveryResult,
    NotConfiguredError,
)

if TYPE_CHECKING:
    from slotkeeper.worker.messages.http_client import HttpClient

TIMEOUT_SECONDS = 30


class MessageDispatcher:
    def __init__(self, settings: MessageSettings, vault: Vault) -> None:
        self._settings = settings
        self._vault = vault
        self._adapters: dict[str, Adapter] = {}

    async def deliver_message(self, request: DeliveryRequest) -> dict[str, Any]:
        result: DeliveryResult
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                result = await self._get_adapter(request["channel"]).send(request)
        except NotConfiguredError as error:
            result = {"unsent": "not_set_up", "reason": str(error)}
        except AddressNotAllowedError as error:
            result = {"unsent": "not_allowed", "reason": str(error)}
        except TimeoutError:
            result = {"reason": f"No response was received within {TIMEOUT_SECONDS} seconds."}
        except (OSError, ValueError, ImportError, UserError) as error:
            result = {"reason": f"{type(error).__name__}: {error}"}
        if "reason" in result:  # It can contain remote bytes, such as NUL, that jsonb cannot store.
            result["reason"] = "".join(
                character if character.isprintable() else " " for character in result["reason"]
            )
        return {**result, "step": request.get("step")}

    async def close(self) -> None:
        if "_http_client" in vars(self):
            await self._http_client.close()

    @cached_property
    def _http_client(self) -> "HttpClient":
        from slotkeeper.worker.messages.address_filter import AddressFilter
        from slotkeeper.worker.messages.http_client import HttpClient

        return HttpClient(AddressFilter(self._settings.allowed_networks))

    def _get_adapter(self, channel: str) -> Adapter:
        if channel not in self._adapters:
            self._adapters[channel] = self._create_adapter(channel)
        return self._adapters[channel]

    def _create_adapter(self, channel: str) -> Adapter:
        settings = self._settings
        if channel == "mail":
            if not settings.smtp:
                raise NotConfiguredError("SLOTKEEPER_SMTP_URL is not set.")
            from slotkeeper.worker.messages.smtp import SmtpAdapter

            return SmtpAdapter(settings.smtp, settings.mail_from)
        if channel == "push":
            if not settings.push_key:
                raise NotConfiguredError("SLOTKEEPER_PUSH_KEY is not set.")
            from slotkeeper.worker.messages.push import WebPushAdapter

            return WebPushAdapter(self._http_client, settings.push_key, settings.mail_from)
        if channel == "slack":
            from slotkeeper.worker.messages.slack import SlackAdapter

            return SlackAdapter(self._http_client, self._vault)
        if channel == "google_calendar":
            from slotkeeper.worker.messages.google_calendar import GoogleCalendarAdapter

            return GoogleCalendarAdapter(self._http_client, self._vault, settings.google_url)
        from slotkeeper.worker.messages.webhooks import WebhookAdapter

        return WebhookAdapter(self._http_client)
