-- Returns the instant of p_timestamp, a result of parse_timestamp_cell. Without an offset it is a local time in
-- p_time_zone, and is rejected if a clock change skips or repeats it.
create or replace function booking_core.resolve_timestamp(p_timestamp text, p_time_zone text, p_field text)
returns timestamptz
language plpgsql stable
as $$
declare
  v_resolved_time booking.resolved_time := booking_core.convert_local_time(
    left(p_timestamp, 19)::timestamp, p_time_zone
  );
begin
  if length(p_timestamp) > 19 then
    return p_timestamp::timestamptz;
  elsif v_resolved_time.status = 'skipped' then
    perform booking_core.raise_field_error(
      p_field, format('does not exist in %s, where the clocks skip it', p_time_zone)
    );
  elsif v_resolved_time.status = 'repeated' then
    perform booking_core.raise_field_error(
      p_field, format('happens twice in %s. Add its offset, like -0500', p_time_zone)
    );
  end if;

  return v_resolved_time.instant;
end
$$;
