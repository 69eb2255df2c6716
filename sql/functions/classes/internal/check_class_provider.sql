create or replace function booking_core.check_class_provider(
  p_caller booking_core.caller, p_class booking_data.classes, p_override boolean
)
returns void
language plpgsql
as $$
begin
  if p_override is not true and booking_core.is_provider_busy(
    p_caller, p_class.provider_id, p_class.starts_at, booking_core.get_class_end(p_class), null, p_class.seat_resource
  ) then
    perform booking_core.raise_error('provider_busy');
  end if;
end
$$;
