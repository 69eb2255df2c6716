-- Validates one TOML table of the venue file against the venue_keys of p_section. Returns it with defaults applied and
-- without its invalid keys, and the errors of those keys.
create or replace function booking_core.parse_venue_entry(p_value jsonb, p_field text, p_section text, p_currency text)
returns booking_core.parsed_value
language plpgsql stable
as $$
declare
  v_key_definition record;
  v_keys           text[] := '{}'::text[];
  v_field          text;
  v_value          jsonb;
  v_parsed         booking_core.parsed_value;
  v_entry          jsonb := '{}'::jsonb;
  v_errors         booking_core.venue_error[] := '{}'::booking_core.venue_error[];
  v_problem        text;
begin
  if jsonb_typeof(p_value) <> 'object' then
    return (v_entry, array[booking_core.build_venue_error(p_field, 'must be an object of named values')]);
  end if;

  for v_key_definition in
    select k.*, booking_core.get_venue_sections() ? k.kind as is_list
    from jsonb_to_recordset(booking_core.get_venue_sections() -> p_section)
      k (key text, kind text, required boolean, fallback jsonb, low integer, high integer)
  loop
    v_keys := v_keys || v_key_definition.key;
    v_field := p_field || '.' || v_key_definition.key;
    v_value := coalesce(nullif(p_value -> v_key_definition.key, 'null'), v_key_definition.fallback);
    if v_value is null then
      if v_key_definition.required then
        v_errors := v_errors || booking_core.build_venue_error(v_field, 'is required');
      end if;
    elsif v_key_definition.is_list then
      v_parsed := booking_core.parse_venue_list(
        v_value, v_field, v_key_definition.kind, v_key_definition.high, p_currency
      );
      v_entry := v_entry || jsonb_build_object(v_key_definition.key, v_parsed.value);
      v_errors := v_errors || v_parsed.errors;
    else
      begin
        v_entry := v_entry || jsonb_build_object(v_key_definition.key, booking_core.parse_venue_setting(
          v_value, v_field, v_key_definition.kind, v_key_definition.low, v_key_definition.high,
          coalesce(p_currency, v_entry ->> 'currency')
        ));
      exception when sqlstate 'PT000' then
        get stacked diagnostics v_problem = pg_exception_detail;
        v_errors := v_errors
          || jsonb_populate_record(row(null, v_field, null)::booking_core.venue_error, v_problem::jsonb);
      end;
    end if;
  end loop;

  if p_value - v_keys <> '{}' then
    v_errors := booking_core.list_unknown_key_errors(p_value, p_field, v_keys) || v_errors;
  end if;

  return (v_entry, v_errors);
end
$$;
