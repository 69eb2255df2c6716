create or replace function booking_core.get_hold_end(p_hold booking_data.holds)
returns timestamptz
language sql stable
as $$
  select p_hold.starts_at + booking_core.minutes_to_interval((p_hold.footprint).minutes)
$$;
