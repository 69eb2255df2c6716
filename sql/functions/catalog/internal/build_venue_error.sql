create or replace function booking_core.build_venue_error(
  p_field text, p_reason text, p_code text default 'invalid_field'
)
returns booking_core.venue_error
language sql immutable
as $$
  select row(p_code, p_field, p_field || ' ' || p_reason || '.')::booking_core.venue_error
$$;
