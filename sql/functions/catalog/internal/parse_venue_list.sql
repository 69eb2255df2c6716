-- Parses a list of at most p_max_length tables of p_section, such as a resource's hours.
create or replace function booking_core.parse_venue_list(
  p_value jsonb, p_field text, p_section text, p_max_length integer, p_currency text
)
returns booking_core.parsed_value
language plpgsql stable
as $$
declare
  v_parsed  booking_core.parsed_value;
  v_entries jsonb[] := '{}'::jsonb[];
  v_errors  booking_core.venue_error[] := '{}'::booking_core.venue_error[];
begin
  if jsonb_typeof(p_value) <> 'array' then
    v_errors := v_errors || booking_core.build_venue_error(p_field, 'must be a list of tables, like [{ ... }]');
  elsif jsonb_array_length(p_value) > p_max_length then
    v_errors := v_errors
      || booking_core.build_venue_error(p_field, format('must have at most %s entries', p_max_length));
  else
    for v_index in 1 .. jsonb_array_length(p_value) loop
      v_parsed := booking_core.parse_venue_entry(
        p_value -> (v_index - 1), format('%s[%s]', p_field, v_index), p_section, p_currency
      );
      v_entries := v_entries || v_parsed.value;
      v_errors := v_errors || v_parsed.errors;
      exit when cardinality(v_errors) >= 1000;
    end loop;
  end if;

  return (to_jsonb(v_entries), v_errors);
end
$$;
