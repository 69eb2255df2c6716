create or replace function booking_core.parse_timestamptz(p_value jsonb, p_field text)
returns timestamptz
language plpgsql stable
as $$
declare
  v_text text := booking_core.parse_text(p_value, p_field);
begin
  if v_text
    !~* '^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-9]{2}:[0-9]{2}(\.[0-9]{1,9})?(Z|[+-][0-9]{2}:[0-9]{2})$'
  then
    perform booking_core.raise_field_error(
      p_field, 'must be an instant with an offset, like 2027-04-03T10:00:00+09:00 (in a URL, write + as %2B)'
    );
  end if;

  return v_text::timestamptz;
exception when data_exception then
  perform booking_core.raise_field_error(p_field, 'is not a real date and time');
  return null;
end
$$;
