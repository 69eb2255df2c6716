"""Encrypted delivery, to loopback servers whose certificates the tests issue."""

import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from slotkeeper.devtools.demo.mailbox import run_smtp_server
from support.mock_services import start_mock_http_server


@pytest.fixture(scope="module")
def certificate_authority():
    """Module-scoped, because the shared worker loads its trusted roots once."""
    return trustme.CA()


@pytest.fixture
def tls_context_factory(messaging, certificate_authority):
    with certificate_authority.cert_pem.tempfile() as path:
        messaging.settings["SSL_CERT_FILE"] = path

        def create_tls_context(host, issuer=certificate_authority):
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            issuer.issue_cert(host).configure_cert(context)
            return context

        yield create_tls_context


def check_login(_server, _session, _envelope, _mechanism, credentials):
    return AuthResult(
        success=(credentials.login, credentials.password) == (b"desk@club", b"p/ss"), handled=False
    )


def list_errors(venue):
    return [message["last_error"] for message in venue.list_rows("messages") if message["last_error"]]


# aiosmtpd sets an attribute that it has itself deprecated.
@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_mail_uses_starttls_and_is_retried_after_an_authentication_failure(
    stack, messaging, tls_context_factory
):
    venue = stack.create_venue()
    venue.book()
    server_options = {"require_starttls": True, "auth_required": True, "authenticator": check_login}

    with run_smtp_server(
        messaging.inbox, tls_context=tls_context_factory("127.0.0.1"), **server_options
    ) as url:
        address = url.partition("://")[2]
        messaging.settings["SLOTKEEPER_SMTP_URL"] = f"smtp://desk%40club:wrong@{address}"
        assert messaging.run_deliveries(venue) == []
        assert [error[:3] for error in list_errors(venue)] == ["535"]
        messaging.settings["SLOTKEEPER_SMTP_URL"] = f"smtp://desk%40club:p%2Fss@{address}"
        [mail] = messaging.run_deliveries(venue, seconds=5)

    assert mail["to"] == "amara@example.com"


def test_https_webhook_requires_a_trusted_certificate_for_its_host(stack, messaging, tls_context_factory):
    venue = stack.create_venue()
    receivers = []
    with (
        start_mock_http_server(tls_context_factory("127.0.0.1")) as trusted_server,
        start_mock_http_server(tls_context_factory("other.example")) as wrong_host_server,
        start_mock_http_server(tls_context_factory("127.0.0.1", trustme.CA())) as untrusted_server,
    ):
        for mock_server in (trusted_server, wrong_host_server, untrusted_server):
            messaging.mock_server = mock_server
            receivers.append(messaging.add_webhook(venue, types=["hold.created"]))
        venue.create_hold()
        messaging.run_deliveries(venue)

    assert [len(receiver.received) for receiver in receivers] == [1, 0, 0]
    assert ["CERTIFICATE_VERIFY_FAILED" in error for error in list_errors(venue)] == [True, True]
