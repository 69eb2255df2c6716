-- Offers the time that a class occupied on its resources, with its buffers, to the waitlist.
create or replace function booking_core.offer_class_time(p_caller booking_core.caller, p_class booking_data.classes)
returns void
language sql
as $$
  select booking_core.create_waitlist_offers(
    p_caller, p_class.resources, p_class.starts_at - booking_core.minutes_to_interval(s.buffer_before_minutes),
    booking_core.get_class_end(p_class) + booking_core.minutes_to_interval(s.buffer_after_minutes)
  )
  from booking_core.load_service(p_class.tenant, p_class.service) s
$$;
