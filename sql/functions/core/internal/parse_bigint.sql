create or replace function booking_core.parse_bigint(p_value jsonb, p_field text)
returns bigint
language plpgsql stable
as $$
begin
  if coalesce(p_value, 'null') = 'null' then
    return null;
  elsif jsonb_typeof(p_value) <> 'number' then
    perform booking_core.raise_field_error(p_field, 'must be a whole number');
  elsif abs(p_value::numeric) > 1e15 then
    perform booking_core.raise_field_error(p_field, 'is too large');
  elsif p_value::numeric % 1 <> 0 then
    perform booking_core.raise_field_error(p_field, 'must be a whole number');
  end if;

  return p_value::bigint;
end
$$;
