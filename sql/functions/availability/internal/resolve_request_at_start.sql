-- Returns the resource request for p_guests at p_starts_at. Raises an error if p_starts_at is inside the notice period
-- or is not released to p_tier.
create or replace function booking_core.resolve_request_at_start(
  p_resource_request booking_core.resource_request, p_service booking_data.services, p_tier text, p_guests integer,
  p_starts_at timestamptz
)
returns booking_core.resource_request
language sql
as $$
  select booking_core.resolve_seat_request(
    booking_core.check_timing(p_resource_request, p_service, p_tier, p_starts_at),
    p_service, p_guests, p_starts_at, p_starts_at + interval '1 microsecond'
  )
$$;
