-- Returns the codes whose entry is null in p_entries, which is one section of a result of diff_venues.
create or replace function booking_core.get_removed_codes(p_entries jsonb)
returns text[]
language plpgsql immutable
as $$
begin
  return array(select e.key from jsonb_each(p_entries) e where e.value = 'null');
end
$$;
