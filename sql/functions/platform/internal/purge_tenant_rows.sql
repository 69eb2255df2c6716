-- Deletes one batch of a tenant in the purging phase, and returns true if that was the last. The code stays in use
-- until the last batch, which also deletes the signing secret, the report grants and the hooks' wrappers.
create or replace function booking_core.purge_tenant_rows(p_settings booking_data.tenants, p_batch_size integer)
returns boolean
language plpgsql
as $$
declare
  v_kind text;
begin
  if not booking_core.delete_tenant_rows(p_settings.tenant, p_batch_size) then
    return false;
  end if;

  foreach v_kind in array '{validate,price}'::text[] loop
    continue when booking_core.get_hook_name(p_settings, v_kind) is null;
    perform booking_core.drop_hook_wrapper(p_settings.tenant, v_kind, booking_core.get_hook_name(p_settings, v_kind));
  end loop;
  delete from booking_deletion.tenants;
  delete from booking_data.tenant_directory d where d.tenant = p_settings.tenant;
  return true;
end
$$;
