"""The `slotkeeper` command."""

import sys

from slotkeeper.cli.arguments import build_parser
from slotkeeper.cli.dispatch import dispatch_command
from slotkeeper.errors import UserError


def main() -> None:
    # Escape characters that stdout cannot encode, so that printing does not fail a command that succeeded.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    options = build_parser().parse_args()
    try:
        dispatch_command(options)
    except UserError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
