create table booking_data.pruning (
  tenant   text collate "C" not null,
  subject  text not null,
  position bytea not null,
  due_at   timestamptz not null,
  constraint pruning_pkey primary key (tenant, subject),
  constraint pruning_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on table booking_data.pruning is 'How far each kind of pruning has got. Walking a primary key spares the busy tables an index by age.';

create type booking_core.pruned as (position bytea, more boolean);

create type booking.erasure as (customer_id uuid, holds integer, standing_bookings uuid[], standing_series uuid[]);

comment on column booking.erasure.holds is 'How many holds and bookings lost their contact details.';
comment on column booking.erasure.standing_bookings is 'Those still to come. They keep their place, and nobody will be reminded of them.';
comment on column booking.erasure.standing_series is 'Those with dates past the horizon, which keep their place too.';

create type booking.hold_details as (hold_id uuid, attendees text[], language text, time_zone text, external_id text, metadata jsonb);

comment on column booking.hold_details.attendees is 'Null unless names were given.';
comment on column booking.hold_details.language is 'Null unless it was given.';
comment on column booking.hold_details.time_zone is 'Null unless it was given.';
comment on column booking.hold_details.external_id is 'Null unless it was given.';
comment on column booking.hold_details.metadata is 'Null unless it was given.';

create type booking.customer_export as (
  customer  booking.customer,
  holds     booking.hold[],
  details   booking.hold_details[],
  bookings  booking.booking[],
  waitlist  booking.waitlist_entry[],
  credit    booking.credit,
  statement booking.statement_row[],
  disputes  booking.dispute[]
);
