-- Applies the validate hook to p_slots, which list_available_starts returned for p_resource_request at p_now. A start
-- that the hook rejects at only some sites is counted again at the others.
create or replace function booking_core.filter_allowed_slots(
  p_caller booking_core.caller, p_request booking_core.hold_request, p_service booking_data.services,
  p_resource_request booking_core.resource_request, p_slots booking.slot[], p_now timestamptz,
  p_booking_id uuid default null
)
returns booking.slot[]
language plpgsql
as $$
declare
  v_resource_request booking_core.resource_request := p_resource_request;
  v_slots            booking.slot[] := p_slots;
  v_rejection        record;
begin
  -- One iteration for each distinct set of rejected locations.
  for v_rejection in
    select r.locations, array_agg(r.starts_at) as starts,
           min(r.starts_at) as first_start, max(r.starts_at) as last_start
    from (
      select v.starts_at, array_agg(v.location order by v.location) as locations
      from booking_core.list_rule_violations(
        p_caller, p_request, p_service, p_resource_request, array(select s.starts_at from unnest(p_slots) s),
        p_booking_id
      ) v
      group by v.starts_at
    ) r
    group by r.locations
  loop
    v_slots := array(select s from unnest(v_slots) s where s.starts_at not in (select unnest(v_rejection.starts)));
    v_resource_request.sites := array(
      select s from unnest(p_resource_request.sites) s where s.location <> all (v_rejection.locations)
    );
    continue when cardinality(v_resource_request.sites) = 0;
    v_slots := v_slots || array(
      select s
      from unnest((booking_core.list_available_starts(
        v_resource_request, p_service, p_request.tier, v_rejection.first_start,
        v_rejection.last_start + interval '1 microsecond', p_now
      )).slots) s
      where s.starts_at in (select unnest(v_rejection.starts))
    );
  end loop;

  return array(select s from unnest(v_slots) s order by s.starts_at);
end
$$;
