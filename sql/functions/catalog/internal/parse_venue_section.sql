-- Parses p_entries, which are tables keyed by code, such as [locations.tokyo]. p_stored_entries is the section that
-- they are merged into, or null for a whole file. In a merge, a null entry is a removal, and is returned as null.
create or replace function booking_core.parse_venue_section(
  p_entries jsonb, p_section text, p_currency text, p_stored_entries jsonb
)
returns booking_core.parsed_value
language plpgsql stable
as $$
declare
  v_all_codes text[];
  v_code      text;
  v_entry     jsonb;
  v_parsed    booking_core.parsed_value;
  v_codes     text[] := '{}'::text[];
  v_entries   jsonb[] := '{}'::jsonb[];
  v_errors    booking_core.venue_error[] := '{}'::booking_core.venue_error[];
begin
  if jsonb_typeof(p_entries) <> 'object' then
    return ('{}'::jsonb, array[
      booking_core.build_venue_error(p_section, format('must be tables named by code, like [%s.my_code]', p_section))
    ]);
  end if;

  -- The stored codes are valid, so only a new code needs these checks.
  if (p_stored_entries ?& array(select jsonb_object_keys(p_entries))) is not true then
    v_all_codes := array(
      select e.key from jsonb_each(p_entries) e where p_stored_entries is null or e.value <> 'null'
      union all
      select k from jsonb_object_keys(p_stored_entries) k where not p_entries ? k
    );
    if cardinality(v_all_codes) > 10000 then
      return ('{}'::jsonb, array[booking_core.build_venue_error(p_section, 'must have at most 10000 entries')]);
    end if;

    v_errors := array(
      select booking_core.build_venue_error(
        p_section || '.' || left(k, 80), 'needs a code of 1 to 40 letters, digits, - or _'
      )
      from jsonb_object_keys(p_entries) k
      where k !~ '^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$'
      union all
      select booking_core.build_venue_error(
        p_section || '.' || left(coalesce(min(k) filter (where p_entries ? k), min(k)), 80),
        'differs from another code only in letter case'
      )
      from unnest(v_all_codes) k
      group by lower(k collate "C")
      having count(*) > 1
    );
  end if;

  for v_code, v_entry in select e.key, e.value from jsonb_each(p_entries) e loop
    exit when cardinality(v_errors) >= 1000;
    if p_stored_entries is null or v_entry <> 'null' then
      v_parsed := booking_core.parse_venue_entry(v_entry, p_section || '.' || left(v_code, 80), p_section, p_currency);
      v_entry := v_parsed.value;
      v_errors := v_errors || v_parsed.errors;
    end if;
    v_codes := v_codes || case when p_section = 'discount_codes' then upper(v_code collate "C") else v_code end;
    v_entries := v_entries || v_entry;
  end loop;

  return (
    (select coalesce(jsonb_object_agg(e.code, e.entry), '{}') from unnest(v_codes, v_entries) e (code, entry)),
    v_errors
  );
end
$$;
