create table booking_data.sign_in_links (
  tenant     text collate "C" not null,
  id         uuid not null,
  email      text not null,
  mailbox    bytea not null,
  staff      boolean not null,
  key_id     uuid,
  language   text,
  visitor    bytea,
  expires_at timestamptz not null,
  used       boolean not null default false,
  constraint sign_in_links_pkey primary key (tenant, id),
  constraint sign_in_links_key_fkey foreign key (tenant, key_id) references booking_data.keys
);

comment on table booking_data.sign_in_links is 'The requests of the last hour, which the rate limit counts. Codes are derived, like tokens.';
comment on column booking_data.sign_in_links.mailbox is 'Whose allowance it uses. The +tags of an address share one, and staff and customers have one each.';
comment on column booking_data.sign_in_links.key_id is 'Null for a customer, and for an address that no key has.';

create index sign_in_links_mailbox_idx on booking_data.sign_in_links (tenant, mailbox) where mailbox is not null;
create index sign_in_links_visitor_idx on booking_data.sign_in_links (tenant, visitor) where visitor is not null;

create type booking.sign_in_request as (expires_in_minutes integer);

create type booking.identity as (role text, id uuid, name text, locations text[]);

comment on column booking.identity.role is 'customer, or the key''s role.';
comment on column booking.identity.locations is 'Null unless it is a key that is limited to some.';

create type booking.sign_in as (token text, role text, id uuid, name text, locations text[]);

comment on column booking.sign_in.token is 'For staff it lasts 14 days, and no longer than their key.';
comment on column booking.sign_in.role is 'customer, or the key''s role.';
comment on column booking.sign_in.locations is 'Null unless it is a key that is limited to some.';
