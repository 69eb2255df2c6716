-- Converts a query parameter that has comma-separated items to a JSON array of strings.
create or replace function booking_core.parse_query_list(p_value jsonb)
returns jsonb
language sql stable
as $$
  select to_jsonb(string_to_array(p_value #>> '{}', ','))
$$;
