-- Accepts any time zone that a browser can report, because it only adds a line to emails. Returns null for a zone that
-- this server does not recognize, and for an offset or an abbreviation, which PostgreSQL could misinterpret.
create or replace function booking_core.parse_customer_time_zone(p_time_zone text)
returns text
language plpgsql stable
as $$
begin
  if length(p_time_zone) <= 64
    and p_time_zone ~* '^([a-z]+(/[a-z_-]+){1,2}|UTC|GMT|Etc/GMT[+-]([0-9]|1[0-2])|Etc/GMT-1[34])$'
  then
    return booking_core.normalize_time_zone(p_time_zone);
  elsif p_time_zone !~* '^([a-z-]+|[a-z]{3}[0-9][a-z]{3}|[+-][0-9]{2}:[0-9]{2})$' then
    perform booking_core.raise_field_error('time_zone', 'must be an IANA time zone, like Asia/Tokyo');
  end if;

  return null;
exception when invalid_parameter_value then
  return null;
end
$$;
