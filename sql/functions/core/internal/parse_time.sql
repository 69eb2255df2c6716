create or replace function booking_core.parse_time(p_value jsonb, p_field text)
returns time
language plpgsql stable
as $$
declare
  v_text text := booking_core.parse_text(p_value, p_field);
begin
  if v_text !~ '^(([01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)(:00)?$' then
    perform booking_core.raise_field_error(p_field, 'must be a time from "00:00" to "24:00"');
  end if;

  return v_text::time;
end
$$;
