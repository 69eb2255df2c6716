create or replace function booking_core.get_earliest_start(p_service booking_data.services, p_now timestamptz)
returns timestamptz
language sql stable
as $$
  select p_now + booking_core.minutes_to_interval(p_service.notice_minutes)
$$;
