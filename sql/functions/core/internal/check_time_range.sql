-- Validates a range of at most p_max_days days, and returns p_to.
create or replace function booking_core.check_time_range(p_from timestamptz, p_to timestamptz, p_max_days integer)
returns timestamptz
language plpgsql stable
as $$
begin
  if booking_core.check_instant(p_from, 'from') > booking_core.check_instant(p_to, 'to') then
    perform booking_core.raise_field_error('to', 'must not be before from');
  elsif p_to - p_from > make_interval(days => p_max_days) then
    perform booking_core.raise_error('range_too_long', format('to must be at most %s days after from.', p_max_days));
  end if;

  return p_to;
end
$$;
