"""Limits how fast one visitor can make this process query the database."""

from time import monotonic

from cachetools import LRUCache

from slotkeeper.api.concurrency import TenantConcurrencyLimiter
from slotkeeper.api.problems import ApiError

BURST_SECONDS = 10
EXEMPTION_TTL_SECONDS = 60
MAX_CACHE_ENTRIES = 50_000
MAX_TOKEN_LENGTH = 200


class RateLimiter:
    """A token bucket for each visitor, stored as the time at which the bucket is full again."""

    def __init__(self, database: TenantConcurrencyLimiter, requests_per_second: int) -> None:
        self._database = database
        self._seconds_per_request = 1 / requests_per_second
        self._refilled_at: LRUCache[tuple[str, str], float] = LRUCache(MAX_CACHE_ENTRIES)
        self._exemptions: LRUCache[tuple[str, str], tuple[bool, float]] = LRUCache(MAX_CACHE_ENTRIES)

    async def check_request(self, tenant: str, token: str | None, visitor: str) -> None:
        if not (token and await self._is_exempt(tenant, token[:MAX_TOKEN_LENGTH], visitor)):
            self._charge_bucket("requests", visitor)

    async def _is_exempt(self, tenant: str, token: str, visitor: str) -> bool:
        """The cached result only lifts the limit. Every call still authenticates `token` in SQL."""
        is_exempt, expires_at = self._exemptions.get((tenant, token), (False, 0.0))
        if expires_at < monotonic():
            # Lookups have a separate bucket, so anonymous requests from one address cannot block an API key.
            self._charge_bucket("credentials", visitor)
            [(is_exempt,)] = await self._database.fetch_rows(
                (tenant, "GET"), "select booking_ops.is_unlimited(%s, %s)", (tenant, token)
            )
            self._exemptions[tenant, token] = is_exempt, monotonic() + EXEMPTION_TTL_SECONDS
            if is_exempt:
                self._refilled_at["credentials", visitor] = (
                    self._refilled_at.get(("credentials", visitor), 0) - self._seconds_per_request
                )
        return is_exempt

    def _charge_bucket(self, bucket: str, visitor: str) -> None:
        now = monotonic()
        refilled_at = max(self._refilled_at.get((bucket, visitor), now), now) + self._seconds_per_request
        if refilled_at > now + BURST_SECONDS:
            raise ApiError("rate_limited")
        self._refilled_at[bucket, visitor] = refilled_at
