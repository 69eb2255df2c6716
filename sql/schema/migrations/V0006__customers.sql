create table booking_data.customers (
  tenant      text collate "C" not null,
  id          uuid not null,
  name        text not null,
  email       text,
  phone       text,
  tier        text,
  version     integer not null default 1,
  lock_count  bigint not null default 0,
  created_at  timestamptz not null,
  external_id text collate "C",
  metadata    jsonb,
  constraint customers_pkey primary key (tenant, id),
  constraint customers_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on column booking_data.customers.email is 'In lower case. Null for a walk-in who gave none.';
comment on column booking_data.customers.lock_count is 'Raising it is how their credit is locked.';

create unique index customers_email_key on booking_data.customers (tenant, email) where email is not null;
create unique index customers_external_id_key on booking_data.customers (tenant, external_id) where external_id is not null;

-- No foreign key: rows are written only from their customer's.
create table booking_data.search_terms (
  tenant      text collate "C" not null,
  customer_id uuid not null,
  term        text collate "C" not null,
  constraint search_terms_pkey primary key (tenant, customer_id, term)
);

comment on table booking_data.search_terms is 'What a search for a customer may begin like, in lower case.';

create index search_terms_term_idx on booking_data.search_terms (tenant, term, customer_id) where term is not null;

create type booking.contact as (name text, email text, phone text);

comment on column booking.contact.email is 'Null only for someone whom staff booked without one.';
comment on column booking.contact.phone is 'Null if none was given.';

create type booking.customer as (
  id uuid, name text, email text, phone text, tier text, version integer, external_id text, metadata jsonb
);

comment on column booking.customer.email is 'Null for a walk-in who gave none.';
comment on column booking.customer.phone is 'Null if none was given.';
comment on column booking.customer.tier is 'Their membership, or null.';
comment on column booking.customer.external_id is 'What another system calls them, or null.';
comment on column booking.customer.metadata is 'Null unless some was set.';

create type booking.customer_page as (items booking.customer[], next text);

comment on column booking.customer_page.next is 'The cursor of the next page, or null on the last.';
