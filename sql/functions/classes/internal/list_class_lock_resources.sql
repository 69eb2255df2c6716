-- Returns the resources to lock before a class is changed: its own, its seat resource, p_extra_resources, and those
-- that offer_class_time needs.
create or replace function booking_core.list_class_lock_resources(
  p_class booking_data.classes, p_extra_resources text[]
)
returns text[]
language sql stable
as $$
  select booking_core.list_waitlist_lock_resources(
    p_class.tenant, p_class.resources || p_class.seat_resource || p_extra_resources,
    p_class.starts_at - booking_core.minutes_to_interval(s.buffer_before_minutes),
    booking_core.get_class_end(p_class) + booking_core.minutes_to_interval(s.buffer_after_minutes)
  )
  from booking_core.load_service(p_class.tenant, p_class.service) s
$$;
