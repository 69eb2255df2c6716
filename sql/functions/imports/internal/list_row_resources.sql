-- Returns the resources that a booking row could claim. The result is empty if its codes are invalid, which import_rows
-- reports, and for a seat, which does not claim its class's resources.
create or replace function booking_core.list_row_resources(
  p_caller booking_core.caller, p_import booking_core.import, p_fields jsonb
)
returns text[]
language plpgsql stable
as $$
declare
  v_fields  jsonb;
  v_service booking_data.services;
begin
  v_fields := booking_core.resolve_booking_codes(p_caller, p_import, p_fields);
  v_service := booking_core.find_service(p_caller.tenant, v_fields ->> 'service');
  if v_service.seats is not null then
    return '{}'::text[];
  end if;

  return booking_core.list_candidate_resources(
    booking_core.build_row_request(p_caller, p_import, v_service, v_fields, null)
  );
exception when sqlstate 'PT422' then
  return '{}'::text[];
end
$$;
