"""Loopback mocks of the services that receive messages. Each enforces its service's documented rules."""

import asyncio
import json
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_bytes
from socketserver import TCPServer
from urllib.parse import parse_qs, unquote

import http_ece
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from google.auth import jwt
from standardwebhooks import Webhook, WebhookVerificationError

from slotkeeper.testing import inbox

PEM = serialization.Encoding.PEM

GMAIL_QUOTA_RESPONSE = "550 5.4.5 Daily user sending quota exceeded."
PUSH_KEY_MISMATCH_RESPONSES = {
    "google": (
        403,
        "the VAPID credentials in the authorization header do not correspond to the subscription",
    ),
    "mozilla": (401, '{"code":401,"errno":109,"error":"Unauthorized","message":"VAPID public key mismatch"}'),
    "apple": (400, '{"reason":"VapidPkHashMismatch"}'),
}


class Inbox(inbox.Inbox):
    """If `response_gate` is an Event, it stores a mail and then waits to respond.

    `rcpt_rejections` and `data_rejections` are its next responses to RCPT and to DATA.
    """

    def __init__(self):
        super().__init__()
        self.rcpt_rejections = []
        self.data_rejections = []
        self.response_gate = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.rcpt_rejections:
            return f"{self.rcpt_rejections.pop(0)} <{address}>: not here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.data_rejections:
            return self.data_rejections.pop(0)
        response = await super().handle_DATA(server, session, envelope)
        if self.response_gate:
            await asyncio.to_thread(self.response_gate.wait, 60)
        return response

    def pop_messages(self):
        """Returns the mail received since the last call. Asserts that each envelope matches its To header."""
        recipients = [recipients for recipients, _ in self.envelopes]
        mails = super().pop_messages()
        # A running worker can deliver a further message between the two reads.
        assert recipients == [[mail["to"]] for mail in mails[: len(recipients)]]
        return mails


class MockService:
    """`failures` are its next responses. If `response_gate` is an Event, it delays each response."""

    def __init__(self, url):
        self.url = url
        self.failures = []
        self.response_gate = None
        self.request_count = 0
        self.received = []

    def respond(self, method, path, headers, body):
        self.request_count += 1
        if self.failures:
            return self.failures.pop(0)
        response_gate = self.response_gate
        response = self.handle_request(method, path, headers, body)
        if response_gate:
            response_gate.wait(60)
        return response


class MockWebhookReceiver(MockService):
    secret = None

    def handle_request(self, method, path, headers, body):
        try:
            self.received.append((headers["webhook-id"], Webhook(self.secret).verify(body, dict(headers))))
        except WebhookVerificationError:
            return 400, "", {}
        return 204, "", {}


class MockSlack(MockService):
    def __init__(self, url, get_time):
        super().__init__(url)
        self._get_time = get_time
        self._last_message_at = None

    def handle_request(self, method, path, headers, body):
        if headers["content-type"] != "application/json" or not json.loads(body).get("text"):
            return 400, "invalid_payload", {}
        if self._last_message_at and (self._get_time() - self._last_message_at).total_seconds() < 20:
            return 429, "rate_limited", {"retry-after": "20"}
        self._last_message_at = self._get_time()
        self.received.append(json.loads(body)["text"])
        return 200, "ok", {}


class MockPushService(MockService):
    """A push service with one browser subscription, created with `server_key`."""

    def __init__(self, url, server_key):
        super().__init__(url)
        self.vendor = "google"
        self._server_key = server_key
        self.tokens = set()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), token_bytes(16)
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": point, "auth": self._auth}
        self.subscription = {"endpoint": url} | {
            name: urlsafe_b64encode(value).decode().rstrip("=") for name, value in keys.items()
        }

    def handle_request(self, method, path, headers, body):
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", headers["authorization"]).groups()
        if key != self._server_key:
            return *PUSH_KEY_MISMATCH_RESPONSES[self.vendor], {}
        public_key = ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_b64decode(key + "=")
        )
        claims = _verify_vapid_token(token, public_key)
        self.tokens.add(token)
        if (
            claims["aud"] != self.url.rpartition("/")[0]
            or not time.time() < claims["exp"] <= time.time() + 86400
        ):
            return 401, "", {}
        if int(headers["ttl"]) < 1 or headers["content-encoding"] != "aes128gcm" or "sub" not in claims:
            return 400, "", {}
        if len(body) > 4096:
            return 413, "", {}
        self.received.append(
            json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth))
        )
        return 201, "", {}


def _verify_vapid_token(token, public_key):
    signing_input, _, signature = token.rpartition(".")
    raw_signature = urlsafe_b64decode(signature + "==")
    der_signature = encode_dss_signature(
        int.from_bytes(raw_signature[:32]), int.from_bytes(raw_signature[32:])
    )
    public_key.verify(der_signature, signing_input.encode(), ec.ECDSA(hashes.SHA256()))
    return json.loads(urlsafe_b64decode(signing_input.partition(".")[2] + "=="))


def build_google_error(status, reason):
    return status, json.dumps({"error": {"code": status, "errors": [{"reason": reason}]}}), {}


class MockGoogle(MockService):
    """The token endpoint and the events of any calendar. A deleted event remains, with status cancelled."""

    def __init__(self, url):
        super().__init__(url)
        key = rsa.generate_private_key(65537, 2048)
        self._public_key = key.public_key().public_bytes(PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
        private_key = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        self.key_file = json.dumps(
            {
                "client_email": "robot@example.com",
                "private_key": private_key.decode(),
                "token_uri": f"{url}/unused-token-uri",
            }
        )
        self.tokens = set()
        self.calendars = defaultdict(dict)
        # The role by calendar id. The default is "writer", and None means that the calendar is not shared.
        self.access_roles = {}

    def respond(self, method, path, headers, body):
        if path != "/token":
            return super().respond(method, path, headers, body)
        form = parse_qs(body.decode())
        claims = jwt.decode(form["assertion"][0], self._public_key, audience=f"{self.url}/token")
        assert form["grant_type"] == ["urn:ietf:params:oauth:grant-type:jwt-bearer"]
        assert claims["scope"] == "https://www.googleapis.com/auth/calendar.events"
        self.tokens.add(token := token_bytes(8).hex())
        return 200, json.dumps({"access_token": token, "expires_in": 3599}), {}

    def handle_request(self, method, path, headers, body):
        if headers["authorization"].removeprefix("Bearer ") not in self.tokens:
            return build_google_error(401, "authError")
        pattern = r"/calendar/v3/calendars/([^/]+)/events(?:/(\w+))?"
        calendar, event_id = re.fullmatch(pattern, path.partition("?")[0]).groups()
        role = self.access_roles.get(unquote(calendar), "writer")
        if role and method == "GET":
            return 200, json.dumps({"accessRole": role}), {}
        if role != "writer":
            return build_google_error(404, "notFound")
        events, event = self.calendars[unquote(calendar)], json.loads(body or "{}")
        if "attendees" in event:
            return build_google_error(403, "forbiddenForServiceAccounts")
        if method == "POST":
            if not re.fullmatch("[0-9a-v]{5,1024}", event["id"]):
                return build_google_error(400, "invalid")
            if event["id"] in events:
                return build_google_error(409, "duplicate")
        elif event_id not in events:
            return build_google_error(404, "notFound")
        elif method == "DELETE":
            if events[event_id]["status"] == "cancelled":
                return build_google_error(410, "deleted")
            events[event_id]["status"] = "cancelled"
            return 204, "", {}
        events[event["id"]] = event
        return 200, body.decode(), {}

    def list_active_events(self, calendar):
        return [event for event in self.calendars[calendar].values() if event["status"] != "cancelled"]


class _RequestHandler(BaseHTTPRequestHandler):
    def _handle_request(self):
        body = self.rfile.read(int(self.headers["content-length"] or 0))
        service = self.server.services.get(self.path.partition("?")[0], self.server.google)
        status, text, headers = service.respond(self.command, self.path, self.headers, body)
        with suppress(ConnectionError):  # The worker may have been killed before the response.
            self.send_response(status)
            for name, value in (headers | {"content-length": len(text.encode())}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(text.encode())

    do_GET = do_POST = do_PUT = do_DELETE = _handle_request  # noqa: N815

    def log_message(self, *_):
        pass


class MockHttpServer(ThreadingHTTPServer):
    request_queue_size = 100

    def __init__(self, tls_context):
        super().__init__(("127.0.0.1", 0), _RequestHandler)
        if tls_context:
            self.socket = tls_context.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls_context else 'http'}://127.0.0.1:{self.server_address[1]}"
        self.services = {}
        self.google = MockGoogle(self.url)

    def server_bind(self):
        TCPServer.server_bind(self)  # HTTPServer.server_bind would do a DNS lookup.

    def add_service(self, service_class, *arguments):
        path = f"/service{len(self.services)}"
        self.services[path] = service_class(self.url + path, *arguments)
        return self.services[path]


@contextmanager
def start_mock_http_server(tls_context=None):
    with MockHttpServer(tls_context) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
