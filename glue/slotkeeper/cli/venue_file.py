"""Converts a venue file from TOML to JSON, which SQL validates."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from slotkeeper.errors import UserError

MAX_FILE_BYTES = 2_000_000
MAX_DEPTH = 8

# tomllib's time and memory are quadratic in a dotted key's length, so long keys are rejected before parsing.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY_PATTERN = re.compile(
    rf"(?:^[ \t]*+\[{{0,2}}|[{{,]){_KEY_PART}(?:\.{_KEY_PART}){{{MAX_DEPTH}}}", re.MULTILINE
)
_DEPTH_ERROR_MESSAGE = f"tables and lists must be nested at most {MAX_DEPTH} deep"


def read_venue_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise UserError(f"{path} is larger than {MAX_FILE_BYTES:,} bytes.")
        text = content.decode("utf-8-sig")
        if _DEEP_KEY_PATTERN.search(text):
            raise ValueError(_DEPTH_ERROR_MESSAGE)
        return json.dumps(_convert_to_json(tomllib.loads(text)))
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8. Save it as UTF-8 and try again.") from error
    except RecursionError as error:
        raise UserError(f"Cannot read {path}: {_DEPTH_ERROR_MESSAGE}") from error
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read {path}: {error}") from error


def _convert_to_json(value: Any, keys: tuple[str, ...] = ("",), depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise ValueError(_DEPTH_ERROR_MESSAGE)
    if "\0" in keys[-1] or (isinstance(value, str) and "\0" in value):
        raise ValueError(f"{'.'.join(keys[1:])!r} has a NUL character")
    match value:
        case dict():
            return {name: _convert_to_json(item, (*keys, name), depth + 1) for name, item in value.items()}
        case list():
            return [_convert_to_json(item, keys, depth + 1) for item in value]
        case str() | int():
            return value
        case float():
            # JSON has no inf or nan. SQL rejects 1e300 with an error that names the key.
            return value if abs(value) < 1e300 else 1e300
        case _:
            return value.isoformat()
