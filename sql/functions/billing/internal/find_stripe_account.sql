create or replace function booking_core.find_stripe_account(p_tenant text, p_code text)
returns booking_data.stripe_accounts
language plpgsql stable
as $$
declare
  v_account booking_data.stripe_accounts;
begin
  select * into v_account from booking_data.stripe_accounts a where a.tenant = p_tenant and a.code = p_code;
  if not found then
    perform booking_core.raise_error('not_found', 'There is no such Stripe account.');
  end if;

  return v_account;
end
$$;
