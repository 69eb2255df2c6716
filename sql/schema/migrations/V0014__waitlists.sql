create table booking_data.waitlist_entries (
  tenant      text collate "C" not null,
  id          uuid not null,
  status      text not null,
  service     text collate "C" not null,
  location    text collate "C" not null,
  starts_at   timestamptz not null,
  minutes     integer not null,
  guests      integer not null,
  resources   text[] not null,
  candidates  text[] not null,
  contact     booking.contact not null,
  customer_id uuid,
  visitor     bytea,
  hold_id     uuid,
  constraint waitlist_entries_pkey primary key (tenant, id),
  constraint waitlist_entries_service_fkey foreign key (tenant, service) references booking_data.services,
  constraint waitlist_entries_location_fkey foreign key (tenant, location) references booking_data.locations,
  constraint waitlist_entries_customer_fkey foreign key (tenant, customer_id) references booking_data.customers,
  constraint waitlist_entries_hold_fkey foreign key (tenant, hold_id) references booking_data.holds,
  constraint waitlist_entries_status_check check (
    case when hold_id is null then status in ('waiting', 'left') else status = 'offered' end
  )
);

comment on table booking_data.waitlist_entries is 'The line is in order of id. An entry gets one offer, whatever comes of it.';
comment on column booking_data.waitlist_entries.resources is 'Those insisted on.';
comment on column booking_data.waitlist_entries.candidates is 'Every resource that an offer might take.';

create index waitlist_entries_waiting_idx on booking_data.waitlist_entries (tenant, starts_at) where status = 'waiting';
create index waitlist_entries_customer_idx on booking_data.waitlist_entries (tenant, customer_id, starts_at)
  where customer_id is not null;
create index waitlist_entries_hold_idx on booking_data.waitlist_entries (tenant, hold_id) where hold_id is not null;

create type booking.waitlist_entry as (
  id        uuid,
  token     text,
  status    text,
  service   text,
  location  text,
  starts_at timestamptz,
  guests    integer,
  customer  booking.contact,
  offer     booking.hold
);

comment on column booking.waitlist_entry.token is 'The credential for this entry, from the call that creates it. Null everywhere else.';
comment on column booking.waitlist_entry.status is 'waiting, offered, left or missed.';
comment on column booking.waitlist_entry.offer is 'The hold that was offered, with its token. Null until then.';
