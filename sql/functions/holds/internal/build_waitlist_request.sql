-- Returns the resource request of p_entry. It keeps the entry's duration even if the service's durations have changed.
create or replace function booking_core.build_waitlist_request(
  p_caller booking_core.caller, p_service booking_data.services, p_entry booking_data.waitlist_entries
)
returns booking_core.resource_request
language plpgsql stable
as $$
declare
  v_resource_request booking_core.resource_request := booking_core.build_resource_request(
    p_caller, p_service, p_entry.resources, p_entry.location, null
  );
begin
  v_resource_request.footprint.minutes := p_entry.minutes;
  return v_resource_request;
end
$$;
