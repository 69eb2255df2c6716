create schema booking_report;
comment on schema booking_report is 'Views for reports. booking_ops.grant_report_access lets a role read one tenant.';

-- Roles belong to one server, so this table is outside booking_data, whose rows are exported and moved with a tenant.
create table booking_core.report_grants (
  tenant    text collate "C" not null,
  role_id   regrole not null,
  role_name name not null,
  constraint report_grants_pkey primary key (tenant, role_id)
);

comment on table booking_core.report_grants is 'The database roles that can read each tenant in booking_report.';
comment on column booking_core.report_grants.role_id is 'A dump stores it by name, so it is valid on another server.';

-- With no policy, only the owner has access, so a member of pg_write_all_data cannot add a grant.
alter table booking_core.report_grants enable row level security;

-- DROP ROLE leaves its rows in the table. A new role with the same name has another OID. A dump stores the OID of a
-- dropped role as a number, which another server may have assigned to a role with another name. So both must match.
create view booking_core.valid_report_grants as
select g.tenant, g.role_id, g.role_name
from booking_core.report_grants g
join pg_catalog.pg_roles r on r.oid = g.role_id and r.rolname = g.role_name;

-- A deleted tenant's grants must not pass to a new tenant with the same code. Citus has no report views, and rejects a
-- foreign key from a local table to a distributed one.
do $$
begin
  if not exists (select from pg_catalog.pg_extension where extname = 'citus') then
    alter table booking_core.report_grants add constraint report_grants_tenant_fkey
      foreign key (tenant) references booking_data.tenants on delete cascade;
  end if;
end
$$;
