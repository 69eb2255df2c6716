-- Stores p_entries, and retires those that are null.
create or replace function booking_core.store_packs(p_settings booking_data.tenants, p_entries jsonb)
returns void
language plpgsql
as $$
declare
  v_removed_codes text[] := booking_core.get_removed_codes(p_entries);
begin
  update booking_data.packs p set retired = true
  where p.tenant = p_settings.tenant and p.code = any (v_removed_codes);

  insert into booking_data.packs (tenant, code, name, price, visits, value, services, valid_days)
  select p_settings.tenant, e.key, coalesce(v.name, e.key),
         booking_core.convert_to_minor_units(v.price, p_settings.currency), v.visits,
         booking_core.convert_to_minor_units(v.value, p_settings.currency), v.services, v.valid_days
  from jsonb_each(p_entries - v_removed_codes) e, jsonb_to_record(e.value) v (
    name text, price numeric, visits integer, value numeric, services text[], valid_days integer
  )
  on conflict (tenant, code) do update
  set name = excluded.name, price = excluded.price, visits = excluded.visits, value = excluded.value,
      services = excluded.services, valid_days = excluded.valid_days, retired = false;
end
$$;
