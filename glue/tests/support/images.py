"""Builds image files for the tests of logos."""

import struct
import zlib
from base64 import b64encode

from support.stack import expect_json


def _build_chunk(chunk_type, content):
    return (
        struct.pack(">I", len(content))
        + chunk_type
        + content
        + struct.pack(">I", zlib.crc32(chunk_type + content))
    )


def build_png(width=48, height=48, color=b"\xb5\x33\x4a"):
    """Returns a PNG file that is filled with `color`, which is three bytes of RGB."""
    return (
        b"\x89PNG\r\n\x1a\n"
        + _build_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + _build_chunk(b"IDAT", zlib.compress((b"\0" + color * width) * height))
        + _build_chunk(b"IEND", b"")
    )


def encode_image(image):
    return b64encode(image).decode()


def upload_logo(venue, image=None):
    """Returns the absolute URL of the logo."""
    logo = expect_json(venue.post("/logo", venue.owner_key, image=encode_image(image or build_png())))
    return venue.stack.url + logo["url"]
