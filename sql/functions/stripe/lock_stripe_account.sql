create or replace function booking_ops.lock_stripe_account(tenant text, account text)
returns table (secrets text, starts_at timestamptz, api_base text)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return query
  select a.secrets, nullif(a.starts_at, '-infinity'), a.api_base
  from booking_data.stripe_accounts a where a.tenant = v_caller.tenant and a.code = account
  for no key update;

  if not found then
    perform booking_core.raise_error('not_found', 'The tenant has no Stripe account with that code.');
  end if;
end
$$;

comment on function booking_ops.lock_stripe_account is
'Locks and returns a Stripe account. Call put_stripe_account in the same transaction, so that concurrent secret rotations
cannot overwrite each other.
account: The code of the Stripe account in the venue file.';
