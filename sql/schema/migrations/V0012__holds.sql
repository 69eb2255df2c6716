-- No foreign key to the service or location: every hold would share-lock those rows, and the catalog is never
-- deleted from. Nor to its series, booking or provider: none is ever deleted, and each would slow every new hold.
create table booking_data.holds (
  tenant        text collate "C" not null,
  id            uuid not null,
  status        text not null,
  service       text collate "C" not null,
  location      text collate "C" not null,
  resources     text[] not null,
  places        integer[] not null,
  starts_at     timestamptz not null,
  footprint     booking_core.footprint not null,
  scope         text not null,
  guests        integer not null,
  contact       booking.contact not null,
  attendees     text[],
  customer_id   uuid,
  tier          text,
  visitor       bytea,
  quota_key     bytea,
  discount_code text collate "C",
  discount_uses integer,
  terms         booking_core.terms not null,
  price         booking.price not null,
  policy        booking.policy not null,
  created_at    timestamptz not null,
  expires_at    timestamptz not null,
  extended_from timestamptz,
  series_id     uuid,
  series_date   date,
  booking_id    uuid,
  provider_id   uuid,
  language      text,
  time_zone     text,
  external_id   text collate "C",
  metadata      jsonb,
  constraint holds_pkey primary key (tenant, id),
  constraint holds_customer_fkey foreign key (tenant, customer_id) references booking_data.customers,
  constraint holds_status_check check (
    case when booking_id is null then status = any ('{active,reserved,expired,cancelled}') else status = 'booked' end
  ),
  constraint holds_price_check check (
    (price).total = (price).subtotal - (price).discount + case when (price).tax_included then 0 else (price).tax end
    and (price).deposit between 0 and (price).total
  )
);

comment on table booking_data.holds is 'What is sold, to whom, when and for how much. It stays the one record of that after it is booked.';
comment on column booking_data.holds.status is 'A hold that is still "active" past expires_at has lapsed, and holds nothing. "reserved" is an occurrence of a series whose booking is not made yet.';
comment on column booking_data.holds.resources is 'One for each need of the service, the main one first.';
comment on column booking_data.holds.contact is 'As typed. It proves nothing about who typed it.';
comment on column booking_data.holds.customer_id is 'Until it is booked, set only when a credential vouched for the customer.';
comment on column booking_data.holds.visitor is 'A keyed hash of whoever the cap on live holds counts against.';
comment on column booking_data.holds.quota_key is 'A keyed hash of whoever quotas count it against.';
comment on column booking_data.holds.extended_from is 'When it would have expired had checkout not extended it.';
comment on column booking_data.holds.provider_id is 'The key of whoever is assigned to give the service.';
comment on column booking_data.holds.time_zone is 'The customer''s, if they gave it.';

create index holds_expiry_idx on booking_data.holds (tenant, expires_at) where status = 'active';
create index holds_visitor_idx on booking_data.holds (tenant, visitor, expires_at) where visitor is not null;
create index holds_discount_code_idx on booking_data.holds (tenant, discount_code, expires_at)
  where status = 'active' and discount_code is not null;
create index holds_quota_idx on booking_data.holds (tenant, quota_key, starts_at) where quota_key is not null;
create index holds_customer_idx on booking_data.holds (tenant, customer_id, starts_at) where customer_id is not null;
create index holds_booked_idx on booking_data.holds (tenant, starts_at, booking_id) where booking_id is not null;
create index holds_provider_idx on booking_data.holds (tenant, provider_id, starts_at) where provider_id is not null;
create index holds_location_idx on booking_data.holds (tenant, location, starts_at, booking_id)
  where booking_id is not null and location is not null;
create index holds_email_idx on booking_data.holds (tenant, ((contact).email) collate "C")
  where status <> 'active' and (contact).email is not null;
-- Also all the holds that have free text, in which erasure looks for a name.
create index holds_annotated_idx on booking_data.holds (tenant, external_id)
  where external_id is not null or metadata is not null or attendees is not null;
create unique index holds_occurrence_key on booking_data.holds (tenant, series_id, series_date) where series_id is not null;

create table booking_data.buyer_locks (
  tenant     text collate "C" not null,
  key        bytea not null,
  lock_count bigint not null default 0,
  constraint buyer_locks_pkey primary key (tenant, key),
  constraint buyer_locks_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on table booking_data.buyer_locks is 'A row to lock for each visitor or quota key, whose holds may be on any resource.';

create table booking_data.allocations (
  tenant          text collate "C" not null,
  hold_id         uuid not null,
  payment_id      uuid not null,
  amount          bigint not null,
  applied         bigint not null,
  settles_deposit boolean not null,
  dashboard_share bigint not null default 0,
  visits          integer not null default 0,
  visits_cover    bigint not null default 0,
  constraint allocations_pkey primary key (tenant, hold_id, payment_id),
  constraint allocations_hold_fkey foreign key (tenant, hold_id) references booking_data.holds,
  constraint allocations_payment_fkey foreign key (tenant, payment_id) references booking_data.payments,
  constraint allocations_amount_check check (
    amount > 0 and applied between 0 and amount and dashboard_share between 0 and amount
  )
);

comment on table booking_data.allocations is 'Each hold''s share of a payment. A series paid up front has many for one payment.';
comment on column booking_data.allocations.applied is 'How much of it counts toward the price. The rest is refunded.';
comment on column booking_data.allocations.dashboard_share is 'How much of it has gone back in refunds that name no hold.';
comment on column booking_data.allocations.visits_cover is 'How much of the service''s price line its visits pay for, before discount and tax.';
comment on column booking_data.allocations.settles_deposit is 'This is the payment that made the booking.';

create index allocations_payment_idx on booking_data.allocations (tenant, payment_id) where payment_id is not null;
create unique index allocations_one_deposit_key on booking_data.allocations (tenant, hold_id) where settles_deposit and hold_id is not null;

create type booking.hold as (
  id            uuid,
  token         text,
  status        text,
  expires_at    timestamptz,
  service       text,
  resource      text,
  also          text[],
  location      text,
  starts_at     timestamptz,
  ends_at       timestamptz,
  guests        integer,
  customer      booking.contact,
  discount_code text,
  price         booking.price,
  policy        booking.policy,
  paid          bigint,
  refunded      bigint,
  booking_id    uuid
);

comment on column booking.hold.token is 'The credential for this hold and its booking, from the call that creates it. Null everywhere else.';
comment on column booking.hold.status is 'active, booked, expired or cancelled; or reserved, in a series.';
comment on column booking.hold.expires_at is 'Null for an occurrence of a series that needs no payment first.';
comment on column booking.hold.also is 'The other resources that it holds, such as a coach.';
comment on column booking.hold.discount_code is 'Null if none was used.';
comment on column booking.hold.paid is 'Before refunds.';
comment on column booking.hold.refunded is 'Returned, or on its way back. A payment that came too late shows here.';
comment on column booking.hold.booking_id is 'Null until it is booked.';
