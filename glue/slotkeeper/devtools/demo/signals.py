"""Records a termination signal, so that the demo stops between startup steps instead of during one."""

import signal
from typing import Self

from slotkeeper.errors import UserError


class _StopRequestedError(Exception):
    pass


class StopRequest:
    """After a signal, `raise_if_requested` exits the `with` block without an error."""

    def __enter__(self) -> Self:
        self._is_requested = False
        signal.signal(signal.SIGINT, self._handle_signal)
        signal.signal(signal.SIGTERM, self._handle_signal)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # It is ignored under nohup.
            signal.signal(signal.SIGHUP, self._handle_signal)
        return self

    def __exit__(self, _error_type: object, error: BaseException | None, _traceback: object) -> bool:
        # Ctrl-C also terminates initdb and pg_ctl, so their UserError is suppressed too.
        return self._is_requested and isinstance(error, _StopRequestedError | UserError)

    def raise_if_requested(self) -> None:
        if self._is_requested:
            raise _StopRequestedError

    def _handle_signal(self, *_: object) -> None:
        self._is_requested = True
