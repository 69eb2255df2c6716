-- Raises slot_full or not_on_sale unless p_resource_request fits at p_starts_at. It takes no lock, so a request that
-- cannot succeed fails without waiting for one.
create or replace function booking_core.precheck_capacity(
  p_caller booking_core.caller, p_resource_request booking_core.resource_request, p_starts_at timestamptz
)
returns void
language plpgsql
as $$
declare
  v_assignment booking_core.resource_assignment := booking_core.find_available_resources(
    p_resource_request, p_starts_at
  );
begin
  if v_assignment.resources is null then
    perform booking_core.raise_unavailable_error(p_caller, p_resource_request, v_assignment.site, p_starts_at);
  end if;
end
$$;
