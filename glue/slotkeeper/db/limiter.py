"""Shares a pool's connections between tenants, so that the slow calls of one cannot occupy them all."""

import asyncio
from collections import Counter, deque
from collections.abc import Hashable


class ConcurrencyLimiter:
    """Limits the concurrent calls of each key, such as a tenant's writes, to a quarter of `pool_size`.

    A key's first call starts immediately. The additional calls of all keys share half of the pool, so the
    other half stays available to keys that have no call running.
    """

    def __init__(self, pool_size: int) -> None:
        self._max_per_key = max(1, pool_size // 4)
        self._max_additional = pool_size // 2
        self._running_by_key: Counter[Hashable] = Counter()
        self._running_count = 0
        self._waiters: dict[Hashable, deque[asyncio.Future[None]]] = {}

    async def acquire(self, key: Hashable, timeout_seconds: float) -> None:
        """Raises TimeoutError after `timeout_seconds`. After any other return, call `release`."""
        if self._try_start_call(key):
            return
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.setdefault(key, deque()).append(waiter)
        try:
            async with asyncio.timeout(timeout_seconds):
                await waiter
        except BaseException:
            if waiter.done() and not waiter.cancelled():
                self.release(key)
            raise

    def release(self, key: Hashable) -> None:
        self._running_count -= 1
        self._running_by_key[key] -= 1
        if not self._running_by_key[key]:
            del self._running_by_key[key]
        # `_waiters` is ordered with the least recently served key first.
        for waiting_key in list(self._waiters):
            self._start_waiters(waiting_key)

    def _try_start_call(self, key: Hashable) -> bool:
        additional_count = self._running_count - len(self._running_by_key)
        count = self._running_by_key[key]
        if count and (count >= self._max_per_key or additional_count >= self._max_additional):
            return False
        self._running_by_key[key] += 1
        self._running_count += 1
        return True

    def _start_waiters(self, key: Hashable) -> None:
        waiters = self._waiters[key]
        while waiters and (waiters[0].cancelled() or self._try_start_call(key)):
            if not (waiter := waiters.popleft()).cancelled():
                waiter.set_result(None)
                self._waiters[key] = self._waiters.pop(key)
        if not waiters:
            del self._waiters[key]
