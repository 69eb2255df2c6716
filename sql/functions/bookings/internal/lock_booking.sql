-- Locks a booking and p_extra_resources, checks p_version, and returns the booking's hold.
create or replace function booking_core.lock_booking(
  p_caller booking_core.caller, p_id uuid, p_version integer default null, p_extra_resources text[] default '{}'
)
returns booking_data.holds
language plpgsql
as $$
declare
  v_hold booking_data.holds := booking_core.lock_hold(
    p_caller, (booking_core.find_booking(p_caller, p_id)).id, p_extra_resources
  );
begin
  perform booking_core.check_version(p_version, (booking_core.load_booking(v_hold)).version);
  return v_hold;
end
$$;
