create or replace function booking_core.get_sign_up_link_minutes()
returns integer
language sql immutable
as $$
  select 60
$$;
