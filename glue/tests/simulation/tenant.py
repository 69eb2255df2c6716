"""One tenant's state, as its clients know it from responses."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from simulation.venue import TIME_ZONES


class Tenant:
    def __init__(self, code, currency):
        self.code = code
        self.currency = currency
        self.domain = f"@{code}.example"
        self.zones = {location: ZoneInfo(zone) for location, zone in TIME_ZONES[currency].items()}
        self.destinations = {}
        self.sends_mail = True
        self.is_suspended = False
        self.owner_key = None
        self.accounts = {}
        # The pool is small, so that customers reach their quotas. An erased address is replaced.
        self.customer_emails = [f"p{number}{self.domain}" for number in range(8)]
        # The former address of each erased customer, by customer id.
        self.erased_emails = {}
        # The records that an action can refer to, by kind and id, oldest first.
        self.records = defaultdict(dict)
        # (operation, arguments, response) for each successful write.
        self.acknowledged_writes = []
        # By operation, the number of retries that could not return the original response.
        self.lost_response_counts = Counter()
        self.import_counts = Counter()
        # (customer id, hold id) for each hold returned to a customer's token or calendar feed.
        self.disclosed_holds = set()
        # (cursor, event ids) for each page read from the event feed.
        self.feed_pages = []
        self.feed_cursor = 0
        self._token_expiries = {}
        self._signed_out_tokens = set()
        self._parent_tokens = {}

    def __repr__(self):
        return self.code

    def store_record(self, kind, record):
        if record:
            records = self.records[kind]
            fields = {field: value for field, value in record.items() if value is not None}
            records[record["id"]] = records.get(record["id"], {}) | fields
        return record

    def record_derived_token(self, token, parent_token, expires_at=None):
        """Records that `token` becomes invalid when `parent_token` does, or at `expires_at`."""
        self._parent_tokens[token] = parent_token
        if expires_at:
            self._token_expiries[token] = expires_at

    def revoke(self, token):
        if token:
            self._token_expiries[token] = datetime.min.replace(tzinfo=UTC)

    def sign_out(self, token):
        """Invalidates only `token`. A calendar feed that it created keeps working."""
        self._signed_out_tokens.add(token)

    def is_token_invalid(self, token, now):
        return token in self._signed_out_tokens or self._has_expired(token, now)

    def _has_expired(self, token, now):
        if token in self._token_expiries and self._token_expiries[token] <= now:
            return True
        return token in self._parent_tokens and self._has_expired(self._parent_tokens[token], now)
