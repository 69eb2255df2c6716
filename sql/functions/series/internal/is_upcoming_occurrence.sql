-- True if the occurrence has not started, and staff have not finished it early. p_finished_at is null without a
-- booking.
create or replace function booking_core.is_upcoming_occurrence(
  p_starts_at timestamptz, p_finished_at timestamptz, p_now timestamptz
)
returns boolean
language sql immutable
as $$
  select p_starts_at > p_now and p_finished_at is null
$$;
