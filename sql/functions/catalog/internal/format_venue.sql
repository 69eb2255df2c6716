-- Returns the stored definition p_venue in the notation of a venue file, in which a closure of whole days has its first
-- and last dates. parse_venue converts the result back to p_venue.
create or replace function booking_core.format_venue(p_venue jsonb)
returns jsonb
language plpgsql stable
as $$
begin
  return p_venue || (
    select jsonb_object_agg(s.section, (
      select coalesce(jsonb_object_agg(e.key, case when e.value -> 'closures' = '[]' then e.value else
        jsonb_set(e.value, '{closures}', (
          select jsonb_agg(c.value || jsonb_build_object(
            'from', replace(to_char(t."from", 'YYYY-MM-DD HH24:MI'), ' 00:00', ''),
            'to', case
              when t."to"::time = '00:00' then to_char(t."to" - interval '1 day', 'YYYY-MM-DD')
              else to_char(t."to", 'YYYY-MM-DD HH24:MI')
            end
          ) order by c.index)
          from jsonb_array_elements(e.value -> 'closures') with ordinality c (value, index),
            jsonb_to_record(c.value) t ("from" timestamp, "to" timestamp)
        ))
      end), '{}')
      from jsonb_each(p_venue -> s.section) e
    ))
    from unnest('{locations,resources}'::text[]) s (section)
  );
end
$$;
