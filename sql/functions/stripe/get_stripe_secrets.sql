create or replace function booking_ops.get_stripe_secrets(tenant text, account text)
returns text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return (booking_core.find_stripe_account(v_caller.tenant, account)).secrets;
end
$$;

comment on function booking_ops.get_stripe_secrets is
'Returns the ciphertext of a Stripe account''s API key and webhook signing secrets.
account: The code of the Stripe account in the venue file.';
