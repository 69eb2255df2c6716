-- The files of this directory run in name order, as slotkeeper_owner. Row-level security does not apply to that role,
-- so every other view must filter by this one, in the same form:
--
--   select * from (
--     with granted as (select tenant from booking_report.tenants)
--     select ... from granted g join booking_data.example t on t.tenant = g.tenant
--   ) granted_rows
--   where exists (select from booking_report.tenants)
--
-- The join supplies the first column of every index. EXISTS runs once before it, so check_access raises its error even
-- if no row matches. WITH keeps the subquery apart from that condition, which would stop PostgreSQL 15 from removing
-- the left joins that a query does not need.

-- A view calls functions with the reader's privileges, so every role can execute this one.
create or replace function booking_report.check_access(has_access boolean)
returns boolean
language plpgsql stable parallel safe set search_path = pg_catalog, pg_temp
as $$
begin
  if not has_access then
    raise insufficient_privilege using
      message = format('role %I has no report access: see booking_ops.grant_report_access', current_user),
      hint = format('As slotkeeper_owner, run: select booking_ops.grant_report_access(%L, ''TENANT'')', current_user);
  end if;
  return true;
end
$$;

create or replace view booking_report.tenants with (security_barrier) as
with granted as (
  select g.tenant from booking_core.valid_report_grants g where pg_has_role(g.role_id, 'usage')
  union all
  select t.tenant from booking_data.tenants t where (select pg_has_role('slotkeeper_owner', 'usage'))
)
select t.tenant, t.name, t.currency
from booking_data.tenants t
where t.tenant = any (array(table granted)) and t.moved_to is null
  and (select booking_report.check_access(exists (table granted) or pg_has_role('slotkeeper_owner', 'usage')));

comment on view booking_report.tenants is 'The tenants whose rows the current role can read in these views.';
comment on column booking_report.tenants.tenant is 'The code of the tenant.';
comment on column booking_report.tenants.name is 'The display name.';
comment on column booking_report.tenants.currency is 'The ISO 4217 code of the currency of new prices.';
