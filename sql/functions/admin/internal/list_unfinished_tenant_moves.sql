-- Lists the paused tenants that still have rows in this database. moved_to is the new URL, or null if the move is
-- incomplete.
create or replace function booking_core.list_unfinished_tenant_moves()
returns table (tenant text, moved_to text)
language plpgsql
as $$
declare
  v_tenant text;
begin
  for v_tenant in select d.tenant from booking_data.tenant_directory d where not d.resident order by d.tenant loop
    perform booking_core.set_tenant_context(v_tenant);
    -- A tenant's rows are deleted in one transaction and every tenant has events, so events show whether rows remain.
    return query
    select v_tenant, t.moved_to from booking_data.tenants t
    where t.tenant = v_tenant and t.paused
      and (t.moved_to is null or exists (select from booking_data.events e where e.tenant = v_tenant));
  end loop;
end
$$;
