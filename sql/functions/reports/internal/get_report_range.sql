-- Validates p_from and p_to, and returns a range of instants that contains those dates in every time zone.
create or replace function booking_core.get_report_range(p_from date, p_to date)
returns tstzrange
language plpgsql stable
as $$
begin
  perform booking_core.check_time_range(
    booking_core.check_date(p_from, 'from'), booking_core.check_date(p_to, 'to'), 366
  );
  return tstzrange((p_from - 1)::timestamp at time zone 'UTC', (p_to + 2)::timestamp at time zone 'UTC');
end
$$;
