-- Returns the expiry time of a Checkout Session on which no hold depends.
create or replace function booking_core.get_default_session_expiry()
returns timestamptz
language sql
as $$
  select date_trunc('second', booking_core.get_current_time()) + interval '55 minutes'
$$;
