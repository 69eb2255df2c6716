-- Returns the claims on p_resource that overlap [p_from, p_to), including expired ones. It is in PL/pgSQL so that the
-- lower bound reaches the scan as a parameter. An expression over a joined row is not leakproof, so under row-level
-- security the scan would read all of the resource's past claims.
create or replace function booking_core.list_overlapping_claims(
  p_resource booking_data.resources, p_from timestamptz, p_to timestamptz
)
returns setof booking_data.claims
language plpgsql stable rows 10
as $$
declare
  v_scan_from timestamptz := p_from - booking_core.minutes_to_interval(p_resource.longest_claim_minutes);
begin
  return query select * from booking_core.scan_claims(p_resource.tenant, p_resource.code, v_scan_from, p_from, p_to);
end
$$;
