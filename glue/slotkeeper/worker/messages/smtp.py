"""Sends mail through the operator's SMTP server."""

import ssl
from urllib.parse import SplitResult, unquote

import aiosmtplib

from slotkeeper.worker.messages.adapter import AddressNotAllowedError, DeliveryRequest, DeliveryResult
from slotkeeper.worker.messages.mail import build_mail, encode_address


class SmtpAdapter:
    def __init__(self, server: SplitResult, sender: str) -> None:
        self._server = server
        self._sender = sender
        self._tls_context = ssl.create_default_context()

    async def send(self, request: DeliveryRequest) -> DeliveryResult:
        server = self._server
        recipient = encode_address(request["email"])
        try:
            await aiosmtplib.send(
                build_mail(request, self._sender, recipient),
                sender=self._sender,
                recipients=[recipient],
                hostname=server.hostname,
                port=server.port,
                username=unquote(server.username) if server.username else None,
                password=unquote(server.password) if server.password else None,
                local_hostname=self._sender.partition("@")[2],
                use_tls=server.scheme == "smtps",
                start_tls=server.scheme == "smtp",
                tls_context=self._tls_context,
            )
        except aiosmtplib.SMTPRecipientsRefused as error:
            [rejection] = error.recipients
            return {"status": rejection.code, "reason": rejection.message, "command": "RCPT"}
        except aiosmtplib.SMTPResponseException as error:
            return {"status": error.code, "reason": error.message, "command": "other"}
        except aiosmtplib.SMTPException as error:
            if isinstance(error, aiosmtplib.SMTPNotSupported) and not recipient.isascii():
                raise AddressNotAllowedError(
                    "The local part of the address is not ASCII, and the mail server lacks SMTPUTF8."
                ) from error
            return {"reason": error.message}
        return {"status": 250}
