"""The VAPID key. It is separate from the adapter, so that web processes import no push library."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def decode_base64url(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


def derive_private_key(push_key: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(decode_base64url(push_key)), ec.SECP256R1())


def derive_public_key(push_key: str) -> str:
    point = (
        derive_private_key(push_key).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    return urlsafe_b64encode(point).decode().rstrip("=")
