-- Calls lock_resources, but raises lock_not_available after 250 ms, which is longer than create_hold normally holds a
-- lock.
create or replace function booking_core.lock_resources_with_timeout(
  p_tenant text, p_codes text[], p_claim_minutes integer
)
returns booking_data.resources[]
language plpgsql set lock_timeout = '250ms'
as $$
begin
  return booking_core.lock_resources(p_tenant, p_codes, p_claim_minutes);
end
$$;
