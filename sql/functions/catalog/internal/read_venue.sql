-- Returns the tenant's definition without the operator's keys, and its version.
create or replace function booking_core.read_venue(p_tenant text)
returns booking.venue_definition
language plpgsql stable
as $$
declare
  v_file  booking_data.venue_files := booking_core.load_venue_file(p_tenant);
  v_venue jsonb := booking_core.format_venue(v_file.definition - 'stripe_accounts');
  v_path  text[];
begin
  for v_path in
    select array[k.section, code, k.key]
    from booking_ops.venue_keys() k, jsonb_object_keys(v_venue -> k.section) code
    where booking_core.is_operator_key(k.section, k.key)
  loop
    v_venue := v_venue #- v_path;
  end loop;

  return (v_file.revision, v_venue);
end
$$;
