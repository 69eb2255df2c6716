-- Merges p_patch into the entries of p_venue that it mentions, and returns only those entries, by section, with null
-- for a removed entry. A value of the wrong type is returned unchanged, for parse_venue to report.
create or replace function booking_core.expand_venue_patch(p_venue jsonb, p_patch jsonb)
returns jsonb
language plpgsql immutable
as $$
declare
  v_entries jsonb;
begin
  select coalesce(jsonb_object_agg(s.key, case
    when s.key = 'tenant' then booking_core.merge_patch(p_venue -> 'tenant', s.value)
    when s.value = 'null'
      then (select coalesce(jsonb_object_agg(k, null), '{}') from jsonb_object_keys(p_venue -> s.key) k)
    when jsonb_typeof(s.value) = 'object' then (
      select coalesce(
        jsonb_object_agg(c.code, booking_core.merge_patch(p_venue #> array[s.key, c.code], e.value)), '{}'
      )
      from jsonb_each(s.value) e, lateral (
        -- Discount codes are case-insensitive, and stored in upper case.
        select case
          when s.key = 'discount_codes' and not s.value ? upper(e.key collate "C")
            then upper(e.key collate "C") collate "default"
          else e.key
        end
      ) c (code)
    )
    else s.value
  end), '{}')
  into v_entries
  from jsonb_each(p_patch) s;

  -- The currency determines the decimals of every amount, so every entry must be parsed again.
  if v_entries ? 'tenant' and v_entries #> '{tenant,currency}' is distinct from p_venue #> '{tenant,currency}' then
    v_entries := v_entries || (
      select jsonb_object_agg(s.key, s.value || coalesce(v_entries -> s.key, '{}'))
      from jsonb_each(p_venue - 'tenant') s
      where jsonb_typeof(coalesce(v_entries -> s.key, '{}')) = 'object'
    );
  end if;

  return v_entries;
end
$$;
