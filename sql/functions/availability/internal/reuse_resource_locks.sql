-- Returns the same rows as lock_resources, for resources that this transaction has already locked. Each lock creates a
-- row version that later reads must visit until the commit, so it locks again only to raise longest_claim_minutes.
create or replace function booking_core.reuse_resource_locks(
  p_tenant text, p_codes text[], p_footprint booking_core.footprint
)
returns booking_data.resources[]
language plpgsql
as $$
declare
  v_claim_minutes integer := p_footprint.buffer_before_minutes + p_footprint.minutes + p_footprint.buffer_after_minutes;
  v_resources     booking_data.resources[] := array(
    select r from booking_data.resources r
    where r.tenant = p_tenant and r.code = any (p_codes) and r.longest_claim_minutes >= v_claim_minutes
  );
begin
  if cardinality(v_resources) < cardinality(p_codes) then
    return booking_core.lock_resources(p_tenant, p_codes, v_claim_minutes);
  end if;

  return v_resources;
end
$$;
