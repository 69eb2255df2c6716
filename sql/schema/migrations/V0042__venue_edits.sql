-- Reading and editing the venue definition through the API.

create table booking_data.venue_edits (
  tenant        text collate "C" not null,
  key           text collate "C" not null,
  version       integer not null,
  actor_role    text not null,
  edited_at     timestamptz not null,
  file_versions integer[] not null default '{}',
  constraint venue_edits_pkey primary key (tenant, key)
);

comment on table booking_data.venue_edits is
  'The latest edit of each key of the venue, so that apply_venue can reject a file that would undo it.';
comment on column booking_data.venue_edits.file_versions is
  'The version keys (0 if absent) of older files that were applied with this edit in them. Those files may change it.';

-- Compressing a large definition would be a fifth of the cost of a small edit. Citus cannot change the storage of a
-- distributed table's column.
do $$
begin
  if not exists (select from pg_extension where extname = 'citus') then
    alter table booking_data.venue_files alter column definition set storage external;
  end if;
end
$$;

comment on column booking_data.resources.venue_revision is 'The revision of the last venue change that locked it.';
comment on column booking_data.services.venue_revision is 'The revision of the last venue change that affected it.';

create type booking_core.venue_error as (code text, field text, detail text);

create type booking_core.parsed_value as (value jsonb, errors booking_core.venue_error[]);

create type booking_core.venue_scope as (
  services              text[],
  reassigned_services   text[],
  resources             text[],
  rescheduled_resources text[],
  waitlist_resources    text[]
);

create domain booking.json_value as jsonb;

create type booking.venue_definition as (version integer, venue jsonb);

create type booking.venue_change as (action text, key text, before booking.json_value, after booking.json_value);

create type booking.venue_conflict as (kind text, id uuid, resource text, starts_at timestamptz, reason text);

create type booking.venue_edit as (
  version   integer,
  changes   booking.venue_change[],
  conflicts booking.venue_conflict[]
);

create type booking.venue_key as (
  section     text,
  key         text,
  kind        text,
  required    boolean,
  "default"   booking.json_value,
  minimum     integer,
  maximum     integer,
  choices     text[],
  description text,
  editable    boolean
);
