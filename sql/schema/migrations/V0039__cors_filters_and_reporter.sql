-- Cross-origin requests, the read-only role of API keys, filters and paging.

alter table booking_data.tenants add column cors_origins text[];

alter table booking_data.api_keys drop constraint keys_role_check;
alter table booking_data.api_keys
  add constraint keys_role_check check (role in ('owner', 'manager', 'provider', 'backend', 'reporter'));

alter table booking_data.bookings add column hold_starts_at timestamptz;
update booking_data.bookings b set hold_starts_at = h.starts_at
from booking_data.holds h
where h.tenant = b.tenant and h.id = b.hold_id;
alter table booking_data.bookings alter column hold_starts_at set not null;

comment on column booking_data.bookings.hold_starts_at is
  'A copy of the hold''s starts_at, so that one index lists the bookings of a status in order of time.';

create index bookings_status_idx on booking_data.bookings (tenant, status, hold_starts_at, id)
  where hold_starts_at is not null;
create index customers_tier_idx on booking_data.customers (tenant, tier, id) where tier is not null;

-- The cursors of get_history and get_statement.
alter type booking.history_entry add attribute id uuid;
alter type booking.statement_row add attribute id uuid;
