create or replace function booking.resolve_local_time(tenant text, token text, date date, "time" time, time_zone text)
returns booking.resolved_time
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_time_zone text;
begin
  perform booking_core.authorize_operation(tenant, token, 'resolve_local_time');
  perform booking_core.check_date(date, 'date');
  v_time_zone := booking_core.parse_customer_time_zone(time_zone);

  if "time" is null then
    perform booking_core.raise_field_error('time', 'is required');
  elsif v_time_zone is null then
    perform booking_core.raise_field_error(
      'time_zone', 'must be an IANA time zone that the server recognizes, like Asia/Tokyo'
    );
  end if;

  return booking_core.convert_local_time(date + "time", v_time_zone);
end
$$;

comment on function booking.resolve_local_time is 'GET /local_time

Converts a local date and time to an instant, by the rule that series use for a time that a clock change repeats or
skips.

date: The local date.
time: The local time, like 18:00.
time_zone: An IANA time zone, like Asia/Tokyo.';
