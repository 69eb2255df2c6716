create table booking_data.bookings (
  tenant           text collate "C" not null,
  id               uuid not null,
  hold_id          uuid not null,
  status           text not null,
  policy_starts_at timestamptz not null,
  had_started      boolean not null default false,
  version          integer not null default 1,
  sequence         integer not null default 0,
  created_at       timestamptz not null,
  finished_at      timestamptz,
  constraint bookings_pkey primary key (tenant, id),
  constraint bookings_hold_fkey foreign key (tenant, hold_id) references booking_data.holds,
  constraint bookings_status_check check (status in ('confirmed', 'completed', 'cancelled')),
  constraint bookings_completed_check check (status <> 'completed' or finished_at is not null)
);

comment on table booking_data.bookings is 'The life of a sale. Its time, place and price are on its hold.';
comment on column booking_data.bookings.policy_starts_at is 'The start that cancellation notice is counted to. Only an owner''s move puts it later, or moving would buy a refund.';
comment on column booking_data.bookings.had_started is 'It was moved after its start, and not by an owner. The policy returns no more money than it would have then.';
comment on column booking_data.bookings.version is 'Rises with every edit.';
comment on column booking_data.bookings.sequence is 'Rises when a calendar must be told: a move or the cancellation.';

create unique index bookings_hold_key on booking_data.bookings (tenant, hold_id) where hold_id is not null;

create table booking_data.runs (
  tenant        text collate "C" not null,
  id            uuid not null,
  booking_id    uuid not null,
  status        text not null,
  starts_at     timestamptz not null,
  ends_at       timestamptz not null,
  checked_in_at timestamptz,
  ended_at      timestamptz,
  attendance    integer,
  next_step_at  timestamptz,
  constraint runs_pkey primary key (tenant, booking_id, id),
  constraint runs_booking_fkey foreign key (tenant, booking_id) references booking_data.bookings,
  constraint runs_status_check check (
    case
      when next_step_at is null then status in ('completed', 'rescheduled', 'no_show', 'cancelled')
      else status in ('scheduled', 'in_progress')
    end
  )
);

comment on table booking_data.runs is 'What happened at each time that a booking was set for.';

create index runs_next_step_idx on booking_data.runs (tenant, next_step_at) where next_step_at is not null;
create unique index runs_one_open_key on booking_data.runs (tenant, booking_id) where next_step_at is not null;

create type booking.run as (
  status        text,
  starts_at     timestamptz,
  ends_at       timestamptz,
  checked_in_at timestamptz,
  ended_at      timestamptz,
  attendance    integer
);

comment on column booking.run.status is 'scheduled, in_progress, completed, rescheduled, no_show or cancelled.';
comment on column booking.run.checked_in_at is 'Null unless someone was checked in.';
comment on column booking.run.ended_at is 'Null until it is completed.';
comment on column booking.run.attendance is 'How many came. Null if that is not known.';

create type booking.booking as (
  id          uuid,
  status      text,
  version     integer,
  service     text,
  resource    text,
  also        text[],
  location    text,
  starts_at   timestamptz,
  ends_at     timestamptz,
  guests      integer,
  attendees   text[],
  customer    booking.contact,
  customer_id uuid,
  hold_id     uuid,
  series_id   uuid,
  provider_id uuid,
  finished_at timestamptz,
  price       booking.price,
  policy      booking.policy,
  paid        bigint,
  refunded    bigint,
  due         bigint,
  pay_url     text,
  runs        booking.run[],
  external_id text,
  metadata    jsonb
);

comment on column booking.booking.status is 'confirmed, completed (finished and paid in full) or cancelled.';
comment on column booking.booking.version is 'Send it with an edit, to be refused if someone else has edited first.';
comment on column booking.booking.attendees is 'Null unless names were given.';
comment on column booking.booking.customer_id is 'Null to the token of a hold or a booking.';
comment on column booking.booking.series_id is 'Null unless it is an occurrence of a series.';
comment on column booking.booking.provider_id is 'The assigned provider''s key, or null.';
comment on column booking.booking.finished_at is 'Null until staff finish it.';
comment on column booking.booking.paid is 'Before refunds.';
comment on column booking.booking.refunded is 'Returned or on its way back, as money or credit.';
comment on column booking.booking.pay_url is 'A lasting link that opens Stripe''s page for what is due. Null if nothing is, or the server''s address is not known.';
comment on column booking.booking.runs is 'Oldest first. Each move ends one and starts another.';
comment on column booking.booking.external_id is 'What another system calls it, or null.';
comment on column booking.booking.metadata is 'Null unless some was set.';

create type booking.booking_page as (items booking.booking[], next text);

comment on column booking.booking_page.next is 'The cursor of the next page, or null on the last.';

create type booking.history_entry as (occurred_at timestamptz, type text, actor_role text, actor_id uuid, data jsonb);

comment on column booking.history_entry.actor_id is 'The key, or what the token was for. Null for visitors and for Slotkeeper itself.';

create type booking.provider as (id uuid, name text);
