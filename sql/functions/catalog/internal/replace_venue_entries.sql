-- Returns p_venue with p_entries in its section p_section. A null entry is removed.
create or replace function booking_core.replace_venue_entries(p_venue jsonb, p_section text, p_entries jsonb)
returns jsonb
language plpgsql immutable
as $$
declare
  v_removed_codes text[] := booking_core.get_removed_codes(p_entries);
  v_codes         text[] := array(select jsonb_object_keys(p_entries));
begin
  -- Each jsonb operator rebuilds its whole operand, so a single entry is set in place.
  if cardinality(v_codes) = 1 and v_removed_codes = '{}' and p_venue ? p_section then
    return jsonb_set(p_venue, array[p_section, v_codes[1]], p_entries -> v_codes[1]);
  end if;

  return jsonb_set(p_venue, array[p_section], (coalesce(p_venue -> p_section, '{}') || p_entries) - v_removed_codes);
end
$$;
