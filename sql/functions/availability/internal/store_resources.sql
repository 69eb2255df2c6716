-- Stores the resources p_rescheduled_codes with their slots, and the names of p_entries, which is the resources section
-- of a result of diff_venues. The caller must hold the locks of the resources that exist.
create or replace function booking_core.store_resources(
  p_tenant text, p_venue jsonb, p_rescheduled_codes text[], p_entries jsonb
)
returns void
language plpgsql
as $$
declare
  v_codes text[] := array(select e.key from jsonb_each(p_entries) e where e.value <> 'null');
begin
  perform booking_core.store_resource(p_tenant, c, booking_core.get_venue_schedule(p_venue, c))
  from unnest(p_rescheduled_codes) c;

  update booking_data.resources r set name = coalesce(p_entries -> r.code ->> 'name', r.code)
  where r.tenant = p_tenant and r.code = any (v_codes);
end
$$;
