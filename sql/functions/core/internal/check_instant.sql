create or replace function booking_core.check_instant(p_value timestamptz, p_field text)
returns timestamptz
language plpgsql stable
as $$
begin
  if p_value is null then
    perform booking_core.raise_field_error(p_field, 'is required');
  elsif p_value not between '1970-01-01T00:00:00Z' and '9999-01-01T00:00:00Z' then
    perform booking_core.raise_field_error(p_field, 'must be in the years 1970 to 9998');
  end if;

  return p_value;
end
$$;
