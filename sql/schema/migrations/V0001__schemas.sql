-- Throughout the migrations:
--
-- Codes use the C collation: they lead every index, and bytewise order is the same on every server.
--
-- A second index is partial on a column that its own queries always name, even if that is never null. On a table that
-- is still tiny the planner would otherwise find it as good as the primary key, and keep that plan.
--
-- The OpenAPI document marks a field as nullable when its comment says when it is null.

create schema booking;
create schema booking_ops;
create schema booking_json;
create schema booking_core;
create schema booking_data;

comment on schema booking is 'The public API. Every function takes a tenant and a credential.';
comment on schema booking_ops is 'Trusted calls, for the server, the worker and DBAs. They take no credential.';
comment on schema booking_json is 'The public API as JSON in, JSON out. Generated at each deploy, for the server.';
comment on schema booking_core is 'Private helpers.';
comment on schema booking_data is 'Tables. Only the function owner reaches them, and only inside one tenant.';

grant usage, create on schema booking, booking_ops, booking_json, booking_core to slotkeeper_definer;
grant usage on schema booking_data to slotkeeper_definer;
grant usage on schema booking, booking_ops, booking_json to slotkeeper_server;

-- Set before any function exists, so that none is ever open to PUBLIC.
set local role slotkeeper_definer;
alter default privileges revoke execute on functions from public;
alter default privileges in schema booking, booking_ops, booking_json
  grant execute on functions to slotkeeper_server;
set local role slotkeeper_owner;

-- A migration that breaks the servers before it sets this to its own number.
create table booking_migrations.compatibility (
  oldest_server integer not null,
  constraint compatibility_pkey primary key (oldest_server)
);
insert into booking_migrations.compatibility values (1);
grant usage on schema booking_migrations to slotkeeper_definer;
grant select on booking_migrations.applied_files, booking_migrations.compatibility to slotkeeper_definer;
