-- Returns the time for which a hold is extended when its checkout opens.
create or replace function booking_core.get_checkout_duration()
returns interval
language sql immutable
as $$
  select interval '60 minutes'
$$;
