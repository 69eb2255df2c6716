-- With a backoff of up to one hour, 40 attempts outlast the 24 hours for which Stripe replays a stored failure.
create or replace function booking_core.get_max_job_attempts()
returns integer
language sql immutable
as $$
  select 40
$$;
