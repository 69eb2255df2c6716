-- The resource request of a row from resolve_booking_codes. An import may use every location, as a backend does.
create or replace function booking_core.build_row_request(
  p_caller booking_core.caller, p_import booking_core.import, p_service booking_data.services, p_fields jsonb,
  p_minutes integer
)
returns booking_core.resource_request
language plpgsql stable
as $$
declare
  v_backend_caller booking_core.caller := p_caller;
begin
  v_backend_caller.role := 'backend';
  return booking_core.build_planning_request(
    v_backend_caller, p_service,
    booking_core.list_required_resources(p_fields ->> 'resource', null)
      || array(select jsonb_array_elements_text(p_fields -> 'also')),
    p_fields ->> 'location', p_minutes, p_import.override
  );
end
$$;
