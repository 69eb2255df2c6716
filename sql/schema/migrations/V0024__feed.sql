create table booking_data.feed_heads (
  tenant   text collate "C" not null,
  position bigint not null,
  constraint feed_heads_pkey primary key (tenant),
  constraint feed_heads_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on table booking_data.feed_heads is 'The last position given. Updating it is how publishers take turns.';

-- No foreign key: rows are written in bulk, from the events themselves.
create table booking_data.feed (
  tenant     text collate "C" not null,
  position   bigint not null,
  subject_id uuid not null,
  event_id   uuid not null,
  constraint feed_pkey primary key (tenant, position)
);

comment on table booking_data.feed is 'Events in the order in which they were found committed, with no gaps. Append-only.';

create type booking.event as (
  position    bigint,
  id          uuid,
  type        text,
  subject_id  uuid,
  actor_role  text,
  actor_id    uuid,
  data        jsonb,
  occurred_at timestamptz
);

comment on column booking.event.subject_id is 'The booking, hold, payment or whatever else the type begins with.';
comment on column booking.event.actor_id is 'The key, or what the token was for. Null for visitors and for Slotkeeper itself.';

create type booking.event_page as (items booking.event[], next text);

comment on column booking.event_page.next is 'The cursor to ask with next time. An empty page has one too.';
