-- Returns each start of p_starts, at each site of p_resource_request, that the tenant's validate hook rejects for
-- p_request, with the hook's text. Listing, holding and moving all call this, so they cannot disagree.
create or replace function booking_core.list_rule_violations(
  p_caller booking_core.caller, p_request booking_core.hold_request, p_service booking_data.services,
  p_resource_request booking_core.resource_request, p_starts timestamptz[], p_booking_id uuid default null
)
returns table (starts_at timestamptz, location text, detail text)
language plpgsql
as $$
declare
  v_request       booking_core.hold_request := p_request;
  v_hook_requests booking.hook_request[] := '{}'::booking.hook_request[];
  v_site          booking_data.sites;
  v_minutes       integer := (p_resource_request.footprint).minutes;
  v_details       text[];
begin
  if p_resource_request.scope = 'override' or cardinality(p_starts) = 0 then
    return;
  end if;

  foreach v_site in array p_resource_request.sites loop
    for i in 1 .. cardinality(p_starts) loop
      v_request.starts_at := p_starts[i];
      -- The classes of a listing can differ in duration.
      if p_service.seats is not null then
        select coalesce(min(c.minutes), (p_resource_request.footprint).minutes) into v_minutes
        from booking_data.classes c
        where c.tenant = p_caller.tenant and c.starts_at = p_starts[i] and c.seat_resource = any (v_site.resources);
      end if;
      v_hook_requests := v_hook_requests || booking_core.build_hook_request(
        p_caller, v_request, p_service, v_site.location, v_site.time_zone, v_minutes, p_booking_id
      );
    end loop;
  end loop;

  v_details := booking_core.call_hook(p_caller, 'validate', v_hook_requests);
  for i in 1 .. cardinality(v_hook_requests) loop
    continue when v_details[i] is null;
    starts_at := (v_hook_requests[i]).starts_at;
    location := (v_hook_requests[i]).location;
    detail := left(v_details[i], 1000);
    return next;
  end loop;
end
$$;
