create or replace function booking_core.parse_integer(p_value jsonb, p_field text)
returns integer
language plpgsql stable
as $$
declare
  v_number bigint := booking_core.parse_bigint(p_value, p_field);
begin
  if abs(v_number) > 2147483647 then
    perform booking_core.raise_field_error(p_field, 'is too large');
  end if;

  return v_number::integer;
end
$$;
