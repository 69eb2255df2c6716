-- Accepts only UTC and Area/City names. PostgreSQL would also accept UTC+9, which it reads as nine hours west, and CET,
-- which it reads without daylight saving time.
create or replace function booking_core.parse_time_zone(p_value jsonb, p_field text)
returns text
language plpgsql stable
as $$
declare
  v_time_zone text := btrim(booking_core.parse_text(p_value, p_field));
begin
  if v_time_zone
    !~* '^((Etc/)?UTC|(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific|US|Canada)(/[a-z_-]+){1,2})$'
  then
    raise invalid_parameter_value;
  end if;

  return booking_core.normalize_time_zone(v_time_zone);
exception when invalid_parameter_value then
  perform booking_core.raise_field_error(p_field, 'must be an IANA time zone, like Asia/Tokyo');
  return null;
end
$$;
