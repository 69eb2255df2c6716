-- A lease must outlast one request to Stripe with all of its retries.
create or replace function booking_core.get_lease_duration()
returns interval
language sql immutable
as $$
  select interval '2 minutes'
$$;
