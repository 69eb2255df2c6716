-- Returns the rows of venue_keys as a list for each section. It has no arguments, so a caller's plan has the result as
-- a constant.
create or replace function booking_core.get_venue_sections()
returns jsonb
language plpgsql immutable
as $$
begin
  return (
    select jsonb_object_agg(s.section, s.keys)
    from (
      select k.section, jsonb_agg(to_jsonb(k) - 'meaning' order by k.ordinality) as keys
      from booking_ops.venue_keys() with ordinality k
      group by k.section
    ) s
  );
end
$$;
