alter table booking_data.tenants
  add column self_service   boolean,
  add column suspended_at   timestamptz,
  add column deletion_phase text,
  add column deletion_xid   text,
  add column deletion_waits text[];
alter table booking_data.tenants
  add constraint tenants_deletion_phase_check check (deletion_phase in ('draining', 'purging'));

comment on column booking_data.tenants.self_service is 'True if create_tenant created the tenant, and otherwise null.';
comment on column booking_data.tenants.suspended_at is 'Null unless the tenant is suspended.';
comment on column booking_data.tenants.deletion_phase is 'Null, draining (no row is deleted yet) or purging.';
comment on column booking_data.tenants.deletion_xid is 'The transaction that began the draining phase.';
comment on column booking_data.tenants.deletion_waits is
  'The virtual ids of the transactions that the draining phase waits for. Null until they are listed.';

create schema booking_deletion;
comment on schema booking_deletion is 'One generated view for each table, through which a deleted tenant is purged.';

create table booking_data.sign_ups (
  tenant     text collate "C" not null,
  id         uuid not null,
  mailbox    bytea not null,
  visitor    bytea,
  email      text,
  venue      jsonb,
  public_url text not null,
  created_at timestamptz not null,
  constraint sign_ups_pkey primary key (tenant, id),
  constraint sign_ups_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on table booking_data.sign_ups is 'The requests of the last 24 hours. All belong to the tenant _platform.';
comment on column booking_data.sign_ups.email is 'Null once the link is used.';
comment on column booking_data.sign_ups.venue is 'The definition of the tenant to create. Null once the link is used.';

alter type booking.catalog add attribute suspended boolean;

create type booking_ops.tenant_status as (
  code         text,
  name         text,
  status       text,
  suspended_at timestamptz,
  self_service boolean
);
