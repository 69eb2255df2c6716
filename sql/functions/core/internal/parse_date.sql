create or replace function booking_core.parse_date(p_value jsonb, p_field text)
returns date
language plpgsql stable
as $$
declare
  v_text text := booking_core.parse_text(p_value, p_field);
begin
  if v_text !~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}$' then
    perform booking_core.raise_field_error(p_field, 'must be a date like 2027-04-03');
  end if;

  return v_text::date;
exception when data_exception then
  perform booking_core.raise_field_error(p_field, 'is not a real date');
  return null;
end
$$;
