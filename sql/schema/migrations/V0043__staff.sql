alter table booking_data.api_keys
  add column resource text collate "C",
  add column linked_at timestamptz,
  add column invited_at timestamptz,
  add column accepted_at timestamptz;
alter table booking_data.api_keys
  add constraint api_keys_resource_fkey foreign key (tenant, resource) references booking_data.resources;
alter table booking_data.api_keys
  add constraint api_keys_resource_check check (resource is null or role = 'provider' and revoked_at is null);

create unique index api_keys_resource_key on booking_data.api_keys (tenant, resource) where resource is not null;

comment on column booking_data.api_keys.linked_at is 'The link to resource covers the bookings that end after this.';

alter table booking_data.sign_in_links add column is_invitation boolean not null default false;

create table booking_data.external_calendars (
  tenant       text collate "C" not null,
  id           uuid not null,
  resource     text collate "C" not null,
  provider_id  uuid,
  url          text not null,
  busy_times   tstzmultirange not null default '{}',
  conflict_ids uuid[] not null default '{}',
  changed_at   timestamptz,
  last_error   text,
  constraint external_calendars_pkey primary key (tenant, id),
  constraint external_calendars_resource_fkey foreign key (tenant, resource) references booking_data.resources,
  constraint external_calendars_provider_fkey foreign key (tenant, provider_id) references booking_data.api_keys
);

create index external_calendars_resource_idx on booking_data.external_calendars (tenant, resource)
  where resource is not null;

comment on table booking_data.external_calendars is 'The ICS feeds whose busy times have no slots.';
comment on column booking_data.external_calendars.provider_id is 'The provider who added it. It ends with their link.';
comment on column booking_data.external_calendars.url is 'A secret. Only the worker''s request contains it.';

create type booking.external_calendar as (
  id           uuid,
  resource     text,
  host         text,
  status       text,
  last_error   text,
  changed_at   timestamptz,
  conflict_ids uuid[]
);

create type booking.resource_schedule as (
  resource  text,
  version   integer,
  time_zone text,
  schedule  jsonb
);

create type booking.resource_choice as (location text, resources text[]);

alter type booking.service add attribute also_choices booking.resource_choice[];
alter type booking.identity add attribute resource text;
alter type booking.sign_in add attribute resource text;
alter type booking.key add attribute resource text;
alter type booking.key add attribute invited_at timestamptz;
alter type booking.key add attribute accepted_at timestamptz;
