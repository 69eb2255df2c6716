-- No foreign key: every write would share-lock the tenant's one row. The policy already ties each row to it.
create table booking_data.events (
  tenant      text collate "C" not null,
  subject_id  uuid not null,
  id          uuid not null,
  type        text not null,
  actor_role  text not null,
  actor_id    uuid,
  data        jsonb not null,
  occurred_at timestamptz not null,
  quiet       boolean not null default coalesce(current_setting('slotkeeper.quiet', true) = 'on', false),
  published   boolean not null default false,
  constraint events_pkey primary key (tenant, subject_id, id)
);

comment on table booking_data.events is 'Every change, append-only. It holds ids, codes and amounts, and no personal data.';
comment on column booking_data.events.quiet is 'Its transaction asked that no person be told.';
comment on column booking_data.events.published is 'It has its place in the feed, and its messages are queued.';

create index events_unpublished_idx on booking_data.events (tenant, id) where not published;
