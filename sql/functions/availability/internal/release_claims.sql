-- Deletes the claims of p_owner_id and notifies listeners. The caller must hold the locks on their resources.
create or replace function booking_core.release_claims(p_tenant text, p_owner_id uuid)
returns void
language plpgsql
as $$
declare
  v_claim    booking_data.claims;
  v_resource booking_data.resources;
begin
  for v_claim in
    delete from booking_data.claims c where c.tenant = p_tenant and c.owner_id = p_owner_id returning *
  loop
    select * into strict v_resource from booking_data.resources r
    where r.tenant = p_tenant and r.code = v_claim.resource;
    perform booking_core.notify_resource_change(v_resource, 'freed', v_claim.starts_at, v_claim.ends_at);
  end loop;
end
$$;
