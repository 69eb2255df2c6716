-- Returns whether the hold is for seats in a class.
create or replace function booking_core.is_class_seat(p_hold booking_data.holds)
returns boolean
language sql immutable
as $$
  select starts_with(p_hold.resources[1], 'class:')
$$;
