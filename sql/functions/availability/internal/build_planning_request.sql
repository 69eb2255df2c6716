-- Builds a resource request for a series or a class, which can start past the horizon. The request must resolve to one
-- location, because a local time needs that location's time zone.
create or replace function booking_core.build_planning_request(
  p_caller booking_core.caller, p_service booking_data.services, p_resources text[], p_location text, p_minutes integer,
  p_override boolean
)
returns booking_core.resource_request
language plpgsql stable
as $$
declare
  v_resource_request booking_core.resource_request := booking_core.build_resource_request(
    p_caller, p_service, p_resources, p_location, p_minutes, p_override
  );
begin
  if cardinality(v_resource_request.sites) > 1 then
    perform booking_core.raise_field_error('location', 'is required, as this service is offered at several');
  elsif v_resource_request.scope = 'sale' then
    v_resource_request.scope := 'plan';
  end if;

  return v_resource_request;
end
$$;
