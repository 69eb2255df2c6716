create or replace function booking_core.is_class_open(p_class booking_data.classes)
returns boolean
language sql stable
as $$
  select booking_core.is_every_resource_open(
    p_class.tenant, p_class.resources, p_class.starts_at, booking_core.get_class_end(p_class), p_class.override_id
  )
$$;
