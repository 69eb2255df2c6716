create table booking_data.tenant_directory (
  tenant   text collate "C" not null,
  resident boolean not null default true,
  constraint tenant_directory_pkey primary key (tenant)
);

comment on table booking_data.tenant_directory is 'The one table without row-level security: workers find tenants here, then enter them.';
comment on column booking_data.tenant_directory.resident is 'False while the tenant is paused, so that workers pass it over.';

create table booking_data.tenants (
  tenant              text collate "C" not null,
  name                text not null,
  currency            text not null,
  tax_percent         numeric not null,
  tax_included        boolean not null,
  hold_minutes        integer not null,
  max_hold_minutes    integer not null,
  max_visitor_holds   integer not null,
  offer_minutes       integer not null,
  payment_methods     text[] not null,
  delayed_hold_hours  integer not null,
  late_payment_credit bigint not null,
  credit_valid_days   integer,
  tiers               text[] not null,
  embed_origins       text[] not null,
  return_url          text,
  public_url          text,
  token_secret        bytea not null,
  buyer_secret        bytea not null,
  language            text not null,
  send_mail           boolean not null,
  reply_to            text,
  paused              boolean not null,
  moved_to            text,
  constraint tenants_pkey primary key (tenant),
  constraint tenants_directory_fkey foreign key (tenant) references booking_data.tenant_directory,
  constraint tenants_moved_check check (paused or moved_to is null),
  constraint tenants_hold_length_check check (hold_minutes between 1 and max_hold_minutes)
);

comment on column booking_data.tenants.buyer_secret is 'Apart from token_secret, so that replacing that one resets nobody''s quota.';
comment on column booking_data.tenants.paused is 'It takes no writes here, because it is being moved or has been.';
comment on column booking_data.tenants.moved_to is 'The name of the database where it lives now. Only this row and the directory''s stay behind.';

create table booking_data.keys (
  tenant     text collate "C" not null,
  id         uuid not null,
  name       text not null,
  role       text not null,
  locations  text[],
  hash       bytea not null,
  created_at timestamptz not null,
  revoked_at timestamptz,
  email      text,
  constraint keys_pkey primary key (tenant, id),
  constraint keys_hash_key unique (tenant, hash),
  constraint keys_tenant_fkey foreign key (tenant) references booking_data.tenants,
  constraint keys_role_check check (role in ('owner', 'manager', 'provider', 'backend'))
);

comment on column booking_data.keys.locations is 'Null means all of them.';

create unique index keys_email_key on booking_data.keys (tenant, email) where email is not null and revoked_at is null;

create table booking_data.token_versions (
  tenant     text collate "C" not null,
  subject_id uuid not null,
  version    integer not null,
  constraint token_versions_pkey primary key (tenant, subject_id),
  constraint token_versions_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on table booking_data.token_versions is 'Holds, bookings and customers whose tokens were revoked. All others are at version 0.';

create type booking_core.caller as (
  tenant    text,
  role      text,
  id        uuid,
  locations text[],
  settings  booking_data.tenants
);

comment on column booking_core.caller.role is 'A key''s role, a token''s kind (hold, booking, customer, pay, waitlist, feed), anonymous or system.';

create type booking.key as (
  id         uuid,
  name       text,
  role       text,
  locations  text[],
  created_at timestamptz,
  revoked_at timestamptz,
  secret     text,
  email      text
);

comment on column booking.key.locations is 'Null means all of them.';
comment on column booking.key.revoked_at is 'Null while the key works.';
comment on column booking.key.secret is 'The key itself, from the call that creates it. Null everywhere else.';
comment on column booking.key.email is 'Where its holder gets sign-in links, or null.';

create type booking.key_page as (items booking.key[], next text);

comment on column booking.key_page.next is 'The cursor of the next page, or null on the last.';

create type booking.token as (token text);

create type booking.permissions as (operations text[]);
