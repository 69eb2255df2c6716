create or replace function booking_ops.list_stripe_accounts(tenant text)
returns table (account text, livemode boolean, starts_at timestamptz, api_base text)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return query
  select a.code, a.livemode, nullif(a.starts_at, '-infinity'), a.api_base
  from booking_data.stripe_accounts a where a.tenant = v_caller.tenant and a.connect_status is null
  order by a.starts_at;
end
$$;

comment on function booking_ops.list_stripe_accounts is
'Lists a tenant''s Stripe accounts that have their own keys, without their secrets.';
