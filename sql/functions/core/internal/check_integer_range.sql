create or replace function booking_core.check_integer_range(p_value integer, p_field text, p_min integer, p_max integer)
returns integer
language plpgsql stable
as $$
begin
  if p_value not between p_min and p_max then
    perform booking_core.raise_field_error(p_field, format('must be from %s to %s', p_min, p_max));
  end if;

  return p_value;
end
$$;
