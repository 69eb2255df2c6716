"""Chooses the credentials of a call to Stripe: the account's own key, or the Connect platform's."""

from typing import Any, NamedTuple, NotRequired, TypedDict

from slotkeeper.settings import ConnectSettings
from slotkeeper.vault import Vault

ACCOUNTS_PATH = "/v2/core/accounts"


class ConnectTarget(TypedDict):
    tenant: str
    account: str | None
    livemode: bool
    as_platform: bool


class StripeCall(TypedDict):
    step: str
    method: str
    path: str
    params: dict[str, Any]
    idempotency_key: str | None
    secrets: str
    api_base: str | None
    connect: NotRequired[ConnectTarget]


class Credentials(NamedTuple):
    secret_key: str
    api_base: str | None
    stripe_account: str | None = None


class CredentialsError(Exception):
    """The call must not be sent with the platform's key."""


class CredentialProvider:
    def __init__(self, vault: Vault, connect: ConnectSettings | None) -> None:
        self._vault = vault
        self._connect = connect

    def get_credentials(self, call: StripeCall) -> Credentials:
        if not (target := call.get("connect")):
            return Credentials(self._vault.decrypt_secrets(call["secrets"]).secret_key, call["api_base"])
        if not self._connect:
            raise CredentialsError("SLOTKEEPER_CONNECT_SECRET_KEY is not set.")
        if target["livemode"] and not self._connect.livemode:
            raise CredentialsError("The account is live, but SLOTKEEPER_CONNECT_SECRET_KEY is a test key.")
        account = target["account"]
        if (account or not target["as_platform"]) and not self._vault.verify_ownership(
            call["secrets"], target["tenant"], account or ""
        ):
            raise CredentialsError("This tenant did not create the connected account.")
        return Credentials(
            self._connect.secret_key, self._connect.api_base, None if target["as_platform"] else account
        )

    def build_response(self, call: StripeCall, status: int | None, body: Any) -> dict[str, Any]:
        """For a connected account, adds the platform's settings and, to a new one, its proof of ownership."""
        response = {"step": call["step"], "status": status, "body": body}
        if self._connect and (target := call.get("connect")):
            response["platform"] = {
                "livemode": self._connect.livemode,
                "fee_percent": self._connect.fee_percent,
            }
            if (call["method"], call["path"], status) == ("post", ACCOUNTS_PATH, 200):
                response["secrets"] = self._vault.encrypt_ownership(target["tenant"], body["id"])
            elif status in (401, 403):
                # Stripe's message quotes part of the platform's key, and a tenant can read stored errors.
                error = {"message": "The platform's key cannot be used for this account."}
                match body:
                    case {"error": {"code": str(code)}}:
                        error["code"] = code
                response["body"] = {"error": error}
        return response
