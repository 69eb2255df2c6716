-- No foreign key: slots are derived, written in bulk under their resource's lock.
create table booking_data.slots (
  tenant     text collate "C" not null,
  resource   text collate "C" not null,
  starts_at  timestamptz not null,
  ends_at    timestamptz not null,
  open_until timestamptz not null,
  capacity   integer not null,
  constraint slots_pkey primary key (tenant, resource, starts_at)
);

comment on table booking_data.slots is 'The grid of open time.';
comment on column booking_data.slots.open_until is 'Where this unbroken run of slots ends, or 24 hours on if that is sooner.';

-- No foreign key to the resource: a claim is written only from its locked row.
create table booking_data.claims (
  tenant     text collate "C" not null,
  owner_id   uuid not null,
  resource   text collate "C" not null,
  location   text collate "C" not null,
  places     integer not null,
  starts_at  timestamptz not null,
  ends_at    timestamptz not null,
  used_from  timestamptz not null,
  used_until timestamptz not null,
  expires_at timestamptz not null,
  exclusive  boolean not null,
  revision   integer not null,
  constraint claims_pkey primary key (tenant, resource, starts_at, owner_id),
  -- A backstop: the resource's lock and the capacity rule should never let it fire.
  constraint claims_exclusive_excl
    exclude using gist (tenant with =, resource with =, tstzrange(starts_at, ends_at) with &&) where (exclusive)
);

comment on table booking_data.claims is 'Who occupies a resource and when, buffers included.';
comment on column booking_data.claims.owner_id is 'A hold or a class.';
comment on column booking_data.claims.used_from is 'With used_until, the time without its buffers.';
comment on column booking_data.claims.expires_at is 'Infinity once booked.';
comment on column booking_data.claims.revision is 'The resource''s revision when it was taken.';

create unique index claims_owner_key on booking_data.claims (tenant, owner_id, resource) where owner_id is not null;

create type booking_core.footprint as (
  minutes               integer,
  buffer_before_minutes integer,
  buffer_after_minutes  integer
);

create type booking_core.want as (
  tenant         text,
  sites          booking_data.sites[],
  footprint      booking_core.footprint,
  scope          text,
  ignoring       uuid,
  bare           boolean,
  venue_revision integer,
  locked         text[]
);

comment on type booking_core.want is 'What a request would occupy, at any one of these sites.';
comment on column booking_core.want.scope is 'sale (what is listed), plan (also past the horizon) or override (any time at all).';
comment on column booking_core.want.ignoring is 'An owner whose claims do not count, so that it cannot block its own move.';
comment on column booking_core.want.bare is 'Leave out buffers and travel, to learn whether they are what is in the way.';
comment on column booking_core.want.locked is 'Resources that the transaction has locked already, to take many places on them.';

create type booking_core.place as (
  site       booking_data.sites,
  resources  text[],
  places     integer[],
  lock_count bigint,
  lapsed     uuid[],
  locked     booking_data.resources[]
);

comment on type booking_core.place is 'A resource for each need. With no site the time is not on sale; with a site alone it is full.';

create type booking_core.load_profile as (times timestamptz[], loads integer[], changes_at timestamptz, lapsed uuid[]);

comment on type booking_core.load_profile is 'A step function: loads[i] places are in use from times[i] until times[i + 1]. Below zero is none.';
comment on column booking_core.load_profile.changes_at is 'When the first of its claims will lapse.';
comment on column booking_core.load_profile.lapsed is 'The owners of claims that already have.';

create type booking_core.opening as (lock_count bigint, free integer, lapsed uuid[]);

create type booking.slot as (starts_at timestamptz, ends_at timestamptz, remaining integer);

comment on column booking.slot.remaining is 'How many more holds fit at this time, over all the matching resources.';

create type booking_core.listing as (slots booking.slot[], changes_at timestamptz);

create type booking.explanation as (reason text, detail text);

comment on column booking.explanation.reason is 'available, closed, notice, not_released, quota, buffer or full.';
