"""Injected faults, each of which affects one API request."""

import asyncio
import threading
from concurrent.futures import Future
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal, Self

FaultType = Literal["refuse", "rate_limit", "error_before_write", "error_after_write", "lose_answer"]


class Stall:
    """Blocks one API request until `release` is called, or until the `with` block exits."""

    def __init__(self, *, after_write: bool) -> None:
        self.after_write = after_write
        self._reached_event = threading.Event()
        self._release_future: Future[None] = Future()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.release()

    def wait_until_reached(self, timeout: float = 10) -> None:
        if not self._reached_event.wait(timeout):
            raise TimeoutError(f"No request matched the stall within {timeout} seconds.")

    def release(self) -> None:
        with self._lock:
            if not self._release_future.done():
                self._release_future.set_result(None)

    async def wait_for_release(self) -> None:
        self._reached_event.set()
        await asyncio.wrap_future(self._release_future)


@dataclass(frozen=True)
class Fault:
    call: str  # Such as "POST /v1/checkout/sessions/*/expire".
    effect: FaultType | Stall
    account_name: str | None = None
    code: str | None = None

    def is_applicable(self, call: str, account_name: str, *, is_replay: bool) -> bool:
        # An idempotent replay skips the handler, so faults injected in the handler do not apply.
        if is_replay and self.effect in ("refuse", "error_before_write", "error_after_write"):
            return False
        return fnmatchcase(call, self.call) and self.account_name in (None, account_name)
