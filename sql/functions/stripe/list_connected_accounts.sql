create or replace function booking_ops.list_connected_accounts(tenant text)
returns table (account text, stripe_account text, livemode boolean, status text, secrets text)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return query
  select a.code, a.stripe_id, a.livemode, a.connect_status, a.secrets
  from booking_data.stripe_accounts a where a.tenant = v_caller.tenant and a.stripe_id is not null order by a.id;
end
$$;

comment on function booking_ops.list_connected_accounts is
'Lists the connected accounts that Stripe has created for a tenant. `secrets` is the encrypted proof that this tenant
created the account.';
