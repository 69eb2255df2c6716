-- Returns a booking's events. It uses a lateral join, because with `= any` a plan cached while the table was small
-- would scan all of the tenant's events.
create or replace function booking_core.list_booking_events(p_hold booking_data.holds)
returns setof booking_data.events
language sql stable
as $$
  select e.*
  from unnest(booking_core.list_booking_subject_ids(p_hold)) s (id)
  cross join lateral (
    select * from booking_data.events e where e.tenant = p_hold.tenant and e.subject_id = s.id offset 0
  ) e
$$;
