"""Logging for the long-running commands: one JSON object per line, with secrets and addresses masked."""

import json
import logging
import re
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

current_request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Error messages from PostgreSQL, Stripe or a library can quote these values.
_SENSITIVE_TEXT = re.compile(
    r"""
      \b[a-z_]+_[0-9a-f]{32,}\w*          # API keys and tokens
    | \b(?:[sr]k_(?:test|live)|whsec)_[\w*+/=]+
    | \bgAAAAA[\w=-]+                     # ciphertext
    | (?<=://)[^\s/@]+(?=@)               # a URL's user and password
    | (?<![\w.+-])[\w.+-]+@[\w.-]+        # an email address
    | (?<=:\ )".*"                        # the value that PostgreSQL could not read
    """,
    re.VERBOSE,
)


class JsonFormatter(logging.Formatter):
    """A record's `fields`, given through `extra`, become keys of their own."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _SENSITIVE_TEXT.sub("[hidden]", record.getMessage().strip()),
            **getattr(record, "fields", {}),
        }
        if request_id := current_request_id.get():
            line["request_id"] = request_id
        if record.exc_info and (error := record.exc_info[1]):
            # Omit the exception's message, which can contain any data from the request.
            line["error"] = type(error).__name__
            line["stack"] = [
                f"{frame.filename}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return json.dumps(line)


def configure_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("slotkeeper").setLevel(logging.INFO)
