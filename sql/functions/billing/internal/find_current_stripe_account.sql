-- Returns the account for new payments, or null. A live account takes precedence over a later test account, because
-- anyone could otherwise book with a test card.
create or replace function booking_core.find_current_stripe_account(p_tenant text)
returns booking_data.stripe_accounts
language plpgsql
as $$
declare
  v_now     timestamptz := booking_core.get_current_time();
  v_account booking_data.stripe_accounts;
begin
  select * into v_account from booking_data.stripe_accounts a
  where a.tenant = p_tenant and a.starts_at <= v_now
  order by a.livemode desc, a.starts_at desc, a.id desc limit 1;

  return v_account;
end
$$;
