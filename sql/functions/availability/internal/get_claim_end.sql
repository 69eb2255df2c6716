create or replace function booking_core.get_claim_end(p_footprint booking_core.footprint, p_starts_at timestamptz)
returns timestamptz
language sql stable
as $$
  select p_starts_at + booking_core.minutes_to_interval(p_footprint.minutes + p_footprint.buffer_after_minutes)
$$;
