-- Converts a query parameter, which is always a string, to a JSON integer or boolean if it has that syntax.
create or replace function booking_core.parse_query_value(p_value jsonb)
returns jsonb
language sql immutable
as $$
  select case
    when p_value #>> '{}' ~ '^(true|false|0|-?[1-9][0-9]{0,19})$' then (p_value #>> '{}')::jsonb
    else p_value
  end
$$;
