create or replace function booking_ops.keys_of(tenant text)
returns setof booking.key
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return query
  select p.* from booking_data.api_keys k, booking_core.serialize_api_key(k) p
  where k.tenant = v_caller.tenant order by k.id;
end
$$;

comment on function booking_ops.keys_of is 'Lists the tenant''s API keys, oldest first, without their secrets.';
