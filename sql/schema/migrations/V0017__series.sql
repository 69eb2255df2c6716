create table booking_data.series (
  tenant      text collate "C" not null,
  id          uuid not null,
  customer_id uuid not null,
  service     text collate "C" not null,
  location    text collate "C" not null,
  resources   text[] not null,
  minutes     integer not null,
  guests      integer not null,
  frequency   text not null,
  weekdays    text[] not null,
  time        time not null,
  starts_on   date not null,
  until       date not null,
  skipped     date[] not null,
  payment     text not null,
  version     integer not null,
  constraint series_pkey primary key (tenant, id),
  constraint series_customer_fkey foreign key (tenant, customer_id) references booking_data.customers,
  constraint series_service_fkey foreign key (tenant, service) references booking_data.services,
  constraint series_location_fkey foreign key (tenant, location) references booking_data.locations,
  constraint series_frequency_check check (frequency in ('weekly', 'biweekly')),
  constraint series_payment_check check (payment in ('upfront', 'credit', 'desk'))
);

comment on table booking_data.series is 'The rule. Each occurrence is a hold, made with the series and kept even if cancelled, so nothing revives it.';
comment on column booking_data.series.resources is 'Those insisted on. For the other needs each week takes whichever is free.';

create index series_location_idx on booking_data.series (tenant, location, id) where location is not null;
create index series_customer_idx on booking_data.series (tenant, customer_id, id) where customer_id is not null;

create type booking.occurrence as (
  date       date,
  status     text,
  starts_at  timestamptz,
  ends_at    timestamptz,
  resource   text,
  total      bigint,
  hold_id    uuid,
  booking_id uuid
);

comment on column booking.occurrence.date is 'The local date that the rule gave it, even if it was moved.';
comment on column booking.occurrence.status is 'active (awaiting payment), expired, reserved, confirmed, completed or cancelled.';
comment on column booking.occurrence.booking_id is 'Null until it comes inside the horizon.';

create type booking.series as (
  id          uuid,
  version     integer,
  customer_id uuid,
  service     text,
  location    text,
  frequency   text,
  weekdays    text[],
  time        time,
  starts_on   date,
  until       date,
  payment     text,
  currency    text,
  total       bigint,
  skipped     date[],
  occurrences booking.occurrence[]
);

comment on column booking.series.total is 'Of the occurrences that stand.';

create type booking.series_page as (items booking.series[], next text);

comment on column booking.series_page.next is 'The cursor of the next page, or null on the last.';
