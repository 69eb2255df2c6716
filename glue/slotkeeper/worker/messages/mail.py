"""Builds one mail: text, HTML and, if the request has one, an invitation."""

from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP

import idna

from slotkeeper.worker.messages.adapter import AddressNotAllowedError, DeliveryRequest
from slotkeeper.worker.messages.ics import Invitation, serialize_calendar
from slotkeeper.worker.messages.rendering import collapse_whitespace, render_mail

_POLICY = SMTP.clone(cte_type="7bit")


def _sanitize_header(text: str) -> str:
    # The email package decodes RFC 2047 encoded words, which can contain a line break.
    return collapse_whitespace(text).replace("=?", "= ?")


def encode_address(address: str) -> str:
    """Converts a non-ASCII domain to Punycode, which needs no SMTPUTF8 support."""
    local_part, _, domain = address.rpartition("@")
    if domain.isascii():
        return address
    try:
        # Python's own codec is IDNA 2003, which maps straße.de to another domain, strasse.de.
        return f"{local_part}@{idna.encode(domain, uts46=True).decode()}"
    except idna.IDNAError as error:
        raise AddressNotAllowedError("The domain of the address is not a valid domain name.") from error


def build_mail(request: DeliveryRequest, sender: str, recipient: str) -> EmailMessage:
    subject, text, html = render_mail(request)
    local_part, _, domain = recipient.rpartition("@")
    mail = EmailMessage(_POLICY)
    mail["Subject"] = _sanitize_header(subject)
    mail["From"] = Address(_sanitize_header(request["venue"]), addr_spec=sender)
    mail["To"] = Address(username=_sanitize_header(local_part), domain=_sanitize_header(domain))
    if request["reply_to"]:
        mail["Reply-To"] = request["reply_to"]
    mail["Date"] = datetime.fromisoformat(request["stamped_at"])
    # The ID is the same on every attempt, so that the recipient's server can discard a duplicate.
    mail["Message-ID"] = f"<{request['id']}@{sender.partition('@')[2]}>"
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content(text)
    mail.add_alternative(html, subtype="html")
    if method := request["invitation"]:
        invitation = Invitation(method, sender, recipient)
        calendar = serialize_calendar(request["venue"], request["stamped_at"], request["times"], invitation)
        params = {"method": method, "charset": "utf-8"}
        # Outlook treats only an inline part as an invitation. PUBLISH lists many events, so it is a file.
        if method != "PUBLISH":
            mail.add_alternative(calendar, maintype="text", subtype="calendar", params=params)
        mail.add_attachment(
            calendar, maintype="text", subtype="calendar", filename="invite.ics", params=params
        )
    return mail
