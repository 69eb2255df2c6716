"""The operator's settings, read from environment variables."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Self
from urllib.parse import SplitResult, urlsplit

from slotkeeper.errors import UserError

MAIN_DATABASE = "main"
MIN_PLATFORM_KEY_LENGTH = 32


def get_url_variable_name(kind: str, database: str) -> str:
    return f"SLOTKEEPER_{kind}_URL" + ("" if database == MAIN_DATABASE else f"_{database.upper()}")


def get_database_urls(kind: str) -> dict[str, str]:
    """Maps each database's name to its URL. `kind` is DATABASE, LISTEN or MIGRATE."""
    pattern = re.compile(f"{get_url_variable_name(kind, MAIN_DATABASE)}(?:_([A-Z0-9_]+))?")
    return {
        (match[1] or MAIN_DATABASE).lower(): url
        for variable, url in os.environ.items()
        if url and (match := pattern.fullmatch(variable))
    }


def get_required_variable(name: str, purpose: str) -> str:
    if value := os.environ.get(name, "").strip():
        return value
    raise UserError(f"Set {name} to {purpose}.")


def _get_positive_integer(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise UserError(f"{name} must be a whole number above zero, not {text!r}.")
    return int(text)


def get_database_timeout() -> int:
    """Returns seconds. It is not a field of Settings, because `migrate` and `tenant` do not load Settings."""
    return _get_positive_integer("SLOTKEEPER_DATABASE_TIMEOUT", 10)


def _get_boolean(name: str) -> bool:
    text = os.environ.get(name) or "0"
    if text not in ("0", "1"):
        raise UserError(f"{name} must be 0 or 1, not {text!r}.")
    return text == "1"


def _get_list(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def _get_networks(name: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(map(ip_network, _get_list(name)))
    except ValueError as error:
        raise UserError(f"{name} must list addresses or networks: {error}.") from error


def _get_trusted_proxies() -> list[str]:
    name = "SLOTKEEPER_TRUSTED_PROXIES"
    if _get_list(name) == ["none"]:
        return []
    return [str(network) for network in _get_networks(name)] or ["127.0.0.0/8", "::1/128"]


def _get_smtp_url() -> SplitResult | None:
    if not (url := os.environ.get("SLOTKEEPER_SMTP_URL")):
        return None
    if not re.fullmatch(r"(smtps?|smtp\+insecure)://([^/?#@]+@)?([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", url):
        raise UserError("SLOTKEEPER_SMTP_URL must be like smtp://user:password@host:587, percent-encoded.")
    return urlsplit(url)


@dataclass(frozen=True)
class MessageSettings:
    smtp: SplitResult | None = field(default=None, repr=False)
    mail_from: str = ""
    push_key: str | None = field(default=None, repr=False)
    allowed_networks: tuple[IPv4Network | IPv6Network, ...] = ()
    google_url: str | None = None

    @classmethod
    def from_environment(cls) -> Self:
        smtp, push_key = _get_smtp_url(), os.environ.get("SLOTKEEPER_PUSH_KEY") or None
        mail_from = os.environ.get("SLOTKEEPER_MAIL_FROM", "")
        if (smtp or push_key) and not re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", mail_from, re.ASCII):
            raise UserError("Mail and push need SLOTKEEPER_MAIL_FROM, an address like bookings@example.com.")
        if push_key and not re.fullmatch(r"[A-Za-z0-9_-]{43}=?", push_key):
            raise UserError("SLOTKEEPER_PUSH_KEY must be a key from `slotkeeper keygen`.")
        networks = _get_networks("SLOTKEEPER_ALLOWED_NETWORKS")
        return cls(smtp, mail_from, push_key, networks, os.environ.get("SLOTKEEPER_GOOGLE_URL") or None)


@dataclass(frozen=True)
class ConnectSettings:
    """The Stripe Connect platform."""

    secret_key: str = field(repr=False)
    webhook_secrets: tuple[str, ...] = field(repr=False)
    fee_percent: str = "0"
    api_base: str | None = None

    @property
    def livemode(self) -> bool:
        return self.secret_key.split("_")[1] == "live"

    @classmethod
    def from_variables(cls, variables: Mapping[str, str]) -> Self | None:
        """Returns None if Connect is not configured."""
        secret_key, webhook_text, fee_percent, api_base = (
            variables.get(name, "").strip()
            for name in (
                "SLOTKEEPER_CONNECT_SECRET_KEY",
                "SLOTKEEPER_CONNECT_WEBHOOK_SECRETS",
                "SLOTKEEPER_CONNECT_FEE_PERCENT",
                "SLOTKEEPER_CONNECT_API_BASE",
            )
        )
        if not (secret_key or webhook_text or fee_percent):
            return None
        webhook_secrets = tuple(webhook_text.replace(",", " ").split())
        if not secret_key.startswith(("sk_test_", "sk_live_", "rk_test_", "rk_live_")):
            raise UserError("SLOTKEEPER_CONNECT_SECRET_KEY must be a secret (sk_) or restricted (rk_) key.")
        if not webhook_secrets or not all(secret.startswith("whsec_") for secret in webhook_secrets):
            raise UserError("SLOTKEEPER_CONNECT_WEBHOOK_SECRETS must list secrets that begin with whsec_.")
        if fee_percent and not re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,4})?", fee_percent):
            raise UserError(
                f"SLOTKEEPER_CONNECT_FEE_PERCENT must be a number from 0 to below 100, not {fee_percent!r}."
            )
        if not variables.get("SLOTKEEPER_ENCRYPTION_KEYS"):
            raise UserError("Stripe Connect needs SLOTKEEPER_ENCRYPTION_KEYS. See `slotkeeper keygen`.")
        return cls(secret_key, webhook_secrets, fee_percent or "0", api_base or None)


@dataclass(frozen=True)
class Settings:
    database_url: str
    listen_url: str
    encryption_keys: list[str]
    public_url: str | None
    trusted_proxies: list[str]
    pool_size: int
    batch_size: int
    visitor_rate: int
    metrics_token: str | None
    log_requests: bool
    messages: MessageSettings
    platform_keys: list[str] = field(default_factory=list, repr=False)
    sign_up: bool = False
    connect: ConnectSettings | None = None

    @classmethod
    def from_environment(cls) -> Self:
        database_url = get_required_variable(
            "SLOTKEEPER_DATABASE_URL", "the database's URL, as slotkeeper_server"
        )
        public_url = os.environ.get("SLOTKEEPER_PUBLIC_URL") or None
        if public_url and not public_url.startswith(("http://", "https://")):
            raise UserError("SLOTKEEPER_PUBLIC_URL must begin with https:// or http://.")
        platform_keys = _get_list("SLOTKEEPER_PLATFORM_KEYS")
        if any(len(key) < MIN_PLATFORM_KEY_LENGTH for key in platform_keys):
            raise UserError(
                f"Each of SLOTKEEPER_PLATFORM_KEYS must have at least {MIN_PLATFORM_KEY_LENGTH} characters."
            )
        sign_up = _get_boolean("SLOTKEEPER_SIGN_UP")
        if sign_up and not public_url:
            raise UserError(
                "SLOTKEEPER_SIGN_UP requires SLOTKEEPER_PUBLIC_URL, which is the base of its links."
            )
        return cls(
            database_url=database_url,
            listen_url=os.environ.get("SLOTKEEPER_LISTEN_URL") or database_url,
            encryption_keys=_get_list("SLOTKEEPER_ENCRYPTION_KEYS"),
            public_url=public_url,
            trusted_proxies=_get_trusted_proxies(),
            pool_size=_get_positive_integer("SLOTKEEPER_POOL_SIZE", 16),
            batch_size=min(_get_positive_integer("SLOTKEEPER_BATCH_SIZE", 16), 32),
            visitor_rate=_get_positive_integer("SLOTKEEPER_VISITOR_RATE", 50),
            metrics_token=os.environ.get("SLOTKEEPER_METRICS_TOKEN", "").strip() or None,
            log_requests=_get_boolean("SLOTKEEPER_LOG_REQUESTS"),
            messages=MessageSettings.from_environment(),
            platform_keys=platform_keys,
            sign_up=sign_up,
            connect=ConnectSettings.from_variables(os.environ),
        )
