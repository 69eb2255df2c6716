create or replace function booking_core.get_class_end(p_class booking_data.classes)
returns timestamptz
language sql stable
as $$
  select p_class.starts_at + booking_core.minutes_to_interval(p_class.minutes)
$$;
