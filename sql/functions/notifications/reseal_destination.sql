create or replace function booking_ops.reseal_destination(tenant text, id uuid, secrets text)
returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  update booking_data.destinations d set secrets = reseal_destination.secrets
  where d.tenant = v_caller.tenant and d.id = reseal_destination.id;
end
$$;

comment on function booking_ops.reseal_destination is
'Replaces the ciphertext of a destination''s secret during encryption key rotation.
id: The id that lock_destination_secrets returned.
secrets: The same secret, encrypted with the new key.';
