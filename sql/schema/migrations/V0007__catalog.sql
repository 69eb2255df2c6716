-- Entries are retired, never deleted, because old bookings name them.

create table booking_data.venue_files (
  tenant     text collate "C" not null,
  definition jsonb not null,
  revision   integer not null,
  constraint venue_files_pkey primary key (tenant),
  constraint venue_files_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on table booking_data.venue_files is 'The last file applied, with defaults filled in. The next one is compared with it.';

create table booking_data.locations (
  tenant    text collate "C" not null,
  code      text collate "C" not null,
  name      text not null,
  time_zone text not null,
  fee       bigint not null,
  retired   boolean not null default false,
  constraint locations_pkey primary key (tenant, code),
  constraint locations_tenant_fkey foreign key (tenant) references booking_data.tenants,
  constraint locations_fee_check check (fee >= 0)
);

-- Rows are updated at every hold, so pages keep room for the new versions.
create table booking_data.resources (
  tenant                text collate "C" not null,
  code                  text collate "C" not null,
  name                  text not null,
  location              text collate "C" not null,
  other_locations       text[] not null default '{}',
  travel_minutes        integer not null default 0,
  is_class              boolean not null default false,
  capacity              integer not null,
  capacity_varies       boolean not null,
  step_minutes          integer not null,
  horizon_days          integer not null,
  on_sale_until         timestamptz not null default '-infinity',
  longest_claim_minutes integer not null default 0,
  revision              integer not null default 0,
  venue_revision        integer,
  lock_count            bigint not null default 0,
  retired               boolean not null default false,
  constraint resources_pkey primary key (tenant, code),
  constraint resources_location_fkey foreign key (tenant, location) references booking_data.locations
) with (fillfactor = 30);

comment on column booking_data.resources.is_class is 'The seats of one class. As a resource they obey the same rule and lock as a court.';
comment on column booking_data.resources.capacity is 'The highest that it ever is. It also applies to buffers outside opening hours.';
comment on column booking_data.resources.capacity_varies is 'Whether some opening window has less.';
comment on column booking_data.resources.longest_claim_minutes is 'How far back a search for overlapping claims must look.';
comment on column booking_data.resources.revision is 'Rises when the venue file changes its hours or capacity.';
comment on column booking_data.resources.venue_revision is 'Of the last venue file. Whoever locks the resource learns from it whether the service that they read is out of date.';
comment on column booking_data.resources.lock_count is 'Raising it is how the resource is locked.';

create index resources_real_idx on booking_data.resources (tenant, location) where not is_class;

create table booking_data.opening_hours (
  tenant   text collate "C" not null,
  resource text collate "C" not null,
  position integer not null,
  weekday  integer,
  on_date  date,
  opens    time not null,
  closes   time not null,
  capacity integer not null,
  constraint opening_hours_pkey primary key (tenant, resource, position),
  constraint opening_hours_resource_fkey foreign key (tenant, resource) references booking_data.resources,
  constraint opening_hours_day_check check (num_nonnulls(weekday, on_date) = 1),
  constraint opening_hours_weekday_check check (weekday between 1 and 7),
  constraint opening_hours_capacity_check check (capacity > 0)
);

comment on table booking_data.opening_hours is 'Local wall time. Rows for a date replace that day''s weekly rows.';

create table booking_data.closures (
  tenant   text collate "C" not null,
  resource text collate "C" not null,
  id       uuid not null,
  at_desk  boolean not null,
  starts   timestamp not null,
  ends     timestamp not null,
  reason   text,
  constraint closures_pkey primary key (tenant, id, resource),
  constraint closures_resource_fkey foreign key (tenant, resource) references booking_data.resources,
  constraint closures_order_check check (starts < ends)
);

create index closures_end_idx on booking_data.closures (tenant, ends) where at_desk and ends is not null;
create index closures_resource_idx on booking_data.closures (tenant, resource, ends) where resource is not null;

comment on table booking_data.closures is 'The venue file''s are in local wall time. The desk gives instants, and its own are in UTC, where no hour repeats.';
comment on column booking_data.closures.at_desk is 'Made by staff, so a venue file leaves it alone.';

create type booking.cancellation_tier as (notice_minutes integer, return_percent integer, as_credit boolean);

comment on type booking.cancellation_tier is 'With at least this much notice, this share of the deposit comes back.';

create type booking.policy as (
  cancellation           booking.cancellation_tier[],
  move_notice_minutes    integer,
  move_return            text,
  no_show_credit_percent integer
);

comment on column booking.policy.cancellation is 'Longest notice first. If no tier applies, the deposit is lost.';
comment on column booking.policy.move_notice_minutes is 'Customers can move a booking until this long before it starts.';
comment on column booking.policy.move_return is 'What happens to the saving when they move to a cheaper time: refund, credit or none.';

create type booking_core.rate as (tier text, times int4multirange, price bigint);

comment on column booking_core.rate.times is 'Local minutes from the start of Monday.';

create type booking_core.release as (tier text, days_ahead integer, at time);

create table booking_data.services (
  tenant                text collate "C" not null,
  code                  text collate "C" not null,
  name                  text not null,
  minutes               integer not null,
  durations             integer[] not null,
  seats                 integer,
  buffer_before_minutes integer not null,
  buffer_after_minutes  integer not null,
  notice_minutes        integer not null,
  price                 bigint not null,
  deposit_percent       integer not null,
  included_guests       integer not null,
  max_guests            integer not null,
  extra_guest_price     bigint not null,
  rates                 booking_core.rate[] not null,
  releases              booking_core.release[] not null,
  has_quotas            boolean not null,
  waitlist              boolean not null,
  check_in              boolean not null,
  policy                booking.policy not null,
  venue_revision        integer not null,
  retired               boolean not null default false,
  constraint services_pkey primary key (tenant, code),
  constraint services_tenant_fkey foreign key (tenant) references booking_data.tenants,
  constraint services_minutes_check check (minutes between 1 and 1440),
  constraint services_prices_check check (price >= 0 and extra_guest_price >= 0),
  constraint services_deposit_check check (deposit_percent between 0 and 100),
  constraint services_guests_check check (included_guests between 1 and max_guests)
);

comment on column booking_data.services.seats is 'Not null for a class, which is scheduled by staff and sold by the seat.';

create type booking_core.need as (resources text[], places integer);

comment on type booking_core.need is 'This many places on any one of these resources, in order of preference.';

create table booking_data.sites (
  tenant        text collate "C" not null,
  service       text collate "C" not null,
  location      text collate "C" not null,
  location_name text not null,
  time_zone     text not null,
  fee           bigint not null,
  resources     text[] not null,
  needs         booking_core.need[] not null,
  constraint sites_pkey primary key (tenant, service, location),
  constraint sites_service_fkey foreign key (tenant, service) references booking_data.services,
  constraint sites_location_fkey foreign key (tenant, location) references booking_data.locations
);

comment on table booking_data.sites is 'Where a service is offered and all that it needs there, worked out from the venue file.';

create table booking_data.quotas (
  tenant   text collate "C" not null,
  code     text collate "C" not null,
  per_week integer not null,
  services text[],
  tiers    text[],
  times    int4multirange not null,
  constraint quotas_pkey primary key (tenant, code),
  constraint quotas_tenant_fkey foreign key (tenant) references booking_data.tenants
);

create table booking_data.packs (
  tenant     text collate "C" not null,
  code       text collate "C" not null,
  name       text not null,
  price      bigint not null,
  visits     integer,
  value      bigint,
  services   text[],
  valid_days integer,
  retired    boolean not null default false,
  constraint packs_pkey primary key (tenant, code),
  constraint packs_tenant_fkey foreign key (tenant) references booking_data.tenants,
  constraint packs_kind_check check (num_nonnulls(visits, value) = 1),
  constraint packs_size_check check (visits > 0 and value > 0),
  constraint packs_price_check check (price > 0)
);

create table booking_data.add_ons (
  tenant   text collate "C" not null,
  code     text collate "C" not null,
  name     text not null,
  price    bigint not null,
  services text[],
  retired  boolean not null default false,
  constraint add_ons_pkey primary key (tenant, code),
  constraint add_ons_tenant_fkey foreign key (tenant) references booking_data.tenants,
  constraint add_ons_price_check check (price >= 0)
);

create table booking_data.discount_codes (
  tenant      text collate "C" not null,
  code        text collate "C" not null,
  percent_off integer,
  amount_off  bigint,
  valid_from  date,
  valid_until date,
  services    text[],
  max_seats   integer,
  counts      text not null,
  max_uses    integer,
  booked_uses integer not null default 0,
  lock_count  bigint not null default 0,
  retired     boolean not null default false,
  constraint discount_codes_pkey primary key (tenant, code),
  constraint discount_codes_tenant_fkey foreign key (tenant) references booking_data.tenants,
  constraint discount_codes_kind_check check (num_nonnulls(percent_off, amount_off) = 1),
  constraint discount_codes_size_check check (percent_off between 1 and 100 and amount_off > 0),
  constraint discount_codes_counts_check check (counts in ('orders', 'seats')),
  constraint discount_codes_uses_check check (booked_uses >= 0)
);

comment on column booking_data.discount_codes.booked_uses is 'Live holds count against max_uses as well.';

create type booking.location as (code text, name text, time_zone text, fee bigint);

create type booking.resource as (code text, name text, location text, on_sale_until timestamptz);

create type booking.service as (
  code              text,
  name              text,
  resources         text[],
  also              text[],
  locations         text[],
  minutes           integer,
  durations         integer[],
  seats             integer,
  waitlist          boolean,
  policy            booking.policy,
  notice_minutes    integer,
  price             bigint,
  deposit_percent   integer,
  included_guests   integer,
  max_guests        integer,
  extra_guest_price bigint
);

comment on column booking.service.also is 'Resources that are booked together with one of the main ones.';
comment on column booking.service.seats is 'Null unless it is a class, whose price is for one seat.';

create type booking.pack as (
  code       text,
  name       text,
  price      bigint,
  total      bigint,
  visits     integer,
  value      bigint,
  services   text[],
  valid_days integer
);

comment on column booking.pack.total is 'What it costs with any added tax.';
comment on column booking.pack.visits is 'Null if it gives money credit.';
comment on column booking.pack.value is 'Null if it gives visits.';
comment on column booking.pack.services is 'Null means all of them.';
comment on column booking.pack.valid_days is 'Null if it never expires.';

create type booking.add_on as (code text, name text, price bigint, services text[]);

comment on column booking.add_on.services is 'Null means all of them.';

create type booking.catalog as (
  name      text,
  currency  text,
  decimals  integer,
  locations booking.location[],
  resources booking.resource[],
  services  booking.service[],
  add_ons   booking.add_on[],
  packs     booking.pack[]
);
