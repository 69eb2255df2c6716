"""Captures mail in memory."""

from email import message_from_bytes, policy
from email.message import EmailMessage

from aiosmtpd.smtp import SMTP, Envelope, Session


class Inbox:
    """An aiosmtpd handler. `envelopes` has the recipients and the content of each message, oldest first."""

    def __init__(self) -> None:
        self.envelopes: list[tuple[list[str], bytes]] = []

    async def handle_DATA(self, _server: SMTP, _session: Session, envelope: Envelope) -> str:  # noqa: N802
        self.envelopes.append((envelope.rcpt_tos, envelope.original_content or b""))
        return "250 OK"

    def pop_messages(self) -> list[EmailMessage]:
        """Removes and returns the messages that were received since the previous call."""
        envelopes, self.envelopes = self.envelopes, []
        return [message_from_bytes(content, policy=policy.default) for _, content in envelopes]
