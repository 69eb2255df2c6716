create table booking_data.classes (
  tenant      text collate "C" not null,
  id          uuid not null,
  status      text not null,
  service     text collate "C" not null,
  location    text collate "C" not null,
  starts_at   timestamptz not null,
  minutes     integer not null,
  resources   text[] not null,
  seating     text collate "C" not null,
  provider_id uuid,
  version     integer not null default 1,
  constraint classes_pkey primary key (tenant, id),
  constraint classes_service_fkey foreign key (tenant, service) references booking_data.services,
  constraint classes_location_fkey foreign key (tenant, location) references booking_data.locations,
  constraint classes_seating_fkey foreign key (tenant, seating) references booking_data.resources,
  constraint classes_provider_fkey foreign key (tenant, provider_id) references booking_data.keys,
  constraint classes_status_check check (status in ('scheduled', 'cancelled'))
);

comment on table booking_data.classes is 'One meeting of a class. It claims its court and coach once.';
comment on column booking_data.classes.seating is 'The resource whose places are its seats.';
comment on column booking_data.classes.provider_id is 'The key of whoever gives it. Each seat is assigned to them as it is booked.';

create index classes_time_idx on booking_data.classes (tenant, starts_at) where starts_at is not null;
create unique index classes_seating_key on booking_data.classes (tenant, seating) where seating is not null;

create type booking.class as (
  id         uuid,
  status     text,
  version    integer,
  service    text,
  location   text,
  resources  text[],
  starts_at  timestamptz,
  ends_at    timestamptz,
  seats      integer,
  seats_left integer
);

comment on column booking.class.status is 'scheduled or cancelled.';

create type booking.roster_entry as (booking_id uuid, name text, booked_by text, checked_in boolean, due bigint);

comment on column booking.roster_entry.name is 'Who takes the seat.';
