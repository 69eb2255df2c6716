create or replace function booking.list_venue_keys(tenant text, token text)
returns setof booking.venue_key
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_venue_keys');
begin
  return query
  select k.section, k.key, case when strpos(k.kind, '|') > 0 then 'choice' else k.kind end, k.required,
         k.fallback::booking.json_value, k.low, k.high,
         case when strpos(k.kind, '|') > 0 then string_to_array(k.kind, '|') end, k.meaning,
         case v_caller.role
           when 'owner' then k.kind <> 'tenant_code'
           when 'manager'
             then booking_core.is_manager_key(k.section, k.key) or k.section in ('hours', 'exception', 'closure')
           else false
         end
  from booking_ops.venue_keys() k
  where not booking_core.is_operator_key(k.section, k.key);
end
$$;

comment on function booking.list_venue_keys is 'GET /venue/keys items

Lists the keys of the venue''s definition with their kinds, defaults, limits and descriptions, so that a client can
generate its forms. The operator''s keys are omitted.';
