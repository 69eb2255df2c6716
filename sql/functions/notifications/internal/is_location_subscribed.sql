create or replace function booking_core.is_location_subscribed(
  p_destination booking_data.destinations, p_hold booking_data.holds
)
returns boolean
language sql immutable
as $$
  select p_destination.locations is null or p_hold.location = any (p_destination.locations)
$$;
