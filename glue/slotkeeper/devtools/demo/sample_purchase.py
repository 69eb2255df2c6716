"""Finds an available slot for the example commands that the demo prints."""

from datetime import datetime, timedelta
from typing import NamedTuple

from slotkeeper.db.connect import Connection, connect

# Prefers a start at least `margin` after the notice period, so it stays bookable until the commands run.
_FIND_AVAILABLE_START = """
    select s.code, slot.starts_at, (quote.price).deposit > 0
    from booking.get_catalog(%(tenant)s, null) catalog,
         unnest(catalog.services) s,
         lateral (select now() + make_interval(mins => s.notice_minutes)) earliest (at),
         lateral (
           select a.starts_at
           from booking.availability(%(tenant)s, null, s.code, earliest.at, earliest.at + '99 days') a
           order by a.starts_at < earliest.at + %(margin)s, a.starts_at
           limit 1
         ) slot,
         booking.get_quote(%(tenant)s, null, service => s.code, starts_at => slot.starts_at) quote
    limit 1
"""

_UNFINISHED_SLOT_JOBS = """
    select from booking_data.jobs j join booking_data.tenant_directory d using (tenant)
    where d.resident and j.kind = 'generate_slots' and (j.run_at <= now() or j.lease is not null)
"""


class SamplePurchase(NamedTuple):
    tenant: str
    service: str
    starts_at: datetime
    has_deposit: bool


def find_sample_purchase(connection: Connection, tenant: str) -> SamplePurchase | None:
    row = connection.execute(_FIND_AVAILABLE_START, {"tenant": tenant, "margin": timedelta(1)}).fetchone()
    return SamplePurchase(tenant, *row) if row else None


def is_generating_slots(admin_url: str) -> bool:
    with connect(admin_url) as admin:
        return admin.execute(_UNFINISHED_SLOT_JOBS).rowcount > 0
