create or replace function booking_ops.list_tenant_statuses(
  after_code text default null, page_size integer default null, code text default null
)
returns setof booking_ops.tenant_status
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_remaining_count integer := booking_core.parse_page_size(page_size);
  v_tenant          text;
  v_settings        booking_data.tenants;
begin
  for v_tenant in
    select d.tenant from booking_data.tenant_directory d
    where d.tenant > coalesce(after_code, '') and d.tenant <> '_platform' and (code is null or d.tenant = code)
    order by d.tenant
  loop
    perform booking_core.set_tenant_context(v_tenant);
    select * into v_settings from booking_data.tenants t where t.tenant = v_tenant and t.moved_to is null;
    continue when not found;
    return next booking_core.serialize_tenant_status(v_settings);
    v_remaining_count := v_remaining_count - 1;
    exit when v_remaining_count = 0;
  end loop;
end
$$;

comment on function booking_ops.list_tenant_statuses is 'Lists the tenants that are stored in this database, in order
of code. Each has a `code`, a `name`, a `status` (active, suspended or deleting), `suspended_at`, and `self_service`,
which is true if `create_tenant` or a sign-up created it.

after_code: The last code of the previous page.
page_size: The maximum number of rows, from 1 to 1,000. By default, 100.
code: If given, only the tenant with this code is listed.';
