create table booking_data.destinations (
  tenant         text collate "C" not null,
  id             uuid not null,
  channel        text not null,
  code           text collate "C" not null,
  address        text,
  secrets        text,
  fingerprint    text,
  push_keys      jsonb,
  key_id         uuid,
  topics         text[],
  locations      text[],
  secret_version integer not null default 0,
  rotated_at     timestamptz,
  paused_until   timestamptz,
  disabled_at    timestamptz,
  constraint destinations_pkey primary key (tenant, id),
  constraint destinations_code_key unique (tenant, channel, code),
  constraint destinations_tenant_fkey foreign key (tenant) references booking_data.tenants,
  constraint destinations_key_fkey foreign key (tenant, key_id) references booking_data.keys,
  constraint destinations_channel_check check (channel in ('slack', 'google_calendar', 'push', 'webhook'))
);

comment on table booking_data.destinations is 'Everywhere that messages go, other than mail.';
comment on column booking_data.destinations.code is 'From the venue file, or else a hash of the address.';
comment on column booking_data.destinations.address is 'A URL or a calendar''s id. Slack''s URL is a secret, and is not here.';
comment on column booking_data.destinations.secrets is 'Encrypted outside the database.';
comment on column booking_data.destinations.key_id is 'For push, whose browser it is. Their role decides what it is told.';
comment on column booking_data.destinations.topics is 'For Slack, bookings and alerts. For a webhook, types of event; null means all.';
comment on column booking_data.destinations.secret_version is 'A webhook''s signing secret is derived from this, like a token.';
comment on column booking_data.destinations.paused_until is 'It asked us to slow down.';

-- No foreign keys: rows are written in bulk from events, and must not lock what they are about.
create table booking_data.messages (
  tenant         text collate "C" not null,
  id             uuid not null,
  kind           text not null,
  destination_id uuid,
  subject_id     uuid not null,
  occasion       bigint not null,
  hold_id        uuid,
  due_at         timestamptz not null,
  status         text not null default 'queued',
  attempts       integer not null default 0,
  last_error     text,
  sent_at        timestamptz,
  constraint messages_pkey primary key (tenant, id),
  constraint messages_once_key unique nulls not distinct (tenant, subject_id, kind, destination_id, occasion),
  constraint messages_status_check check (status in ('queued', 'sent', 'withdrawn', 'skipped', 'dead'))
);

comment on table booking_data.messages is 'Who is told of what. It has no address and no text: both are read from the subject when it is sent.';
comment on column booking_data.messages.destination_id is 'Null for mail.';
comment on column booking_data.messages.subject_id is 'A hold, series, refund, alert or sign-in link, or the subject of a webhook''s event.';
comment on column booking_data.messages.occasion is 'What makes it new: a booking''s sequence, or a position in the feed. Zero if it is only ever sent once.';

create index messages_hold_idx on booking_data.messages (tenant, hold_id) where hold_id is not null;
create index messages_unsent_idx on booking_data.messages (tenant, status, id) where status <> 'sent';
create index messages_error_idx on booking_data.messages (tenant) where last_error is not null;

create table booking_data.mail_templates (
  tenant   text collate "C" not null,
  kind     text not null,
  language text not null,
  subject  text,
  body     text,
  html     text,
  constraint mail_templates_pkey primary key (tenant, kind, language),
  constraint mail_templates_tenant_fkey foreign key (tenant) references booking_data.tenants
);

create type booking_core.message_draft as (
  kind           text,
  destination_id uuid,
  subject_id     uuid,
  occasion       bigint,
  hold_id        uuid,
  due_at         timestamptz
);

create type booking_core.news as (
  kind        text,
  subject_id  uuid,
  occasion    bigint,
  hold        booking_data.holds,
  quiet       boolean,
  occurred_at timestamptz
);

comment on type booking_core.news is 'What an event means to a person, before anyone is chosen to hear of it.';

create type booking.message as (
  id         uuid,
  channel    text,
  kind       text,
  status     text,
  booking_id uuid,
  due_at     timestamptz,
  sent_at    timestamptz,
  attempts   integer,
  last_error text
);

comment on column booking.message.channel is 'mail, slack, push, google_calendar or webhook.';
comment on column booking.message.status is 'queued, sent, withdrawn (no longer true), skipped (its service is not set up) or dead.';
comment on column booking.message.booking_id is 'Null unless it is about one.';
comment on column booking.message.sent_at is 'Null until the service has accepted it.';
comment on column booking.message.last_error is 'Why the last attempt failed, or null.';

create type booking.message_page as (items booking.message[], next text);

comment on column booking.message_page.next is 'The cursor of the next page, or null on the last.';

create type booking.mail_template as (kind text, language text, subject text, body text, html text);

comment on column booking.mail_template.subject is 'Null for the standard one.';
comment on column booking.mail_template.body is 'Null for the standard wording.';
comment on column booking.mail_template.html is 'Null for the standard layout.';

create type booking.push_subscription as (id uuid);

create type booking.webhook as (id uuid, url text, types text[], disabled_at timestamptz, secret text);

comment on column booking.webhook.types is 'Null means all of them.';
comment on column booking.webhook.disabled_at is 'Null while it is sent events.';
comment on column booking.webhook.secret is 'What events are signed with, from the calls that create and rotate it. Null everywhere else.';

create type booking.replay as (queued integer, next text);

comment on column booking.replay.next is 'The cursor to go on from, or null at the end of the feed.';
