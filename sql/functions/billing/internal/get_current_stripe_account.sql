-- Returns the code of the account for new payments, and raises an error if none can take one.
create or replace function booking_core.get_current_stripe_account(p_tenant text)
returns text
language plpgsql
as $$
declare
  v_account booking_data.stripe_accounts := booking_core.find_current_stripe_account(p_tenant);
begin
  if v_account.code is null then
    perform booking_core.raise_error(
      'payments_not_set_up', 'No Stripe account is in use. Complete Stripe onboarding, or add one to the venue file.'
    );
  elsif v_account.connect_status <> 'active' then
    perform booking_core.raise_error('stripe_account_unavailable', format(
      'The venue''s Stripe account is %s, so it cannot take online payments. Contact the venue.',
      v_account.connect_status
    ));
  end if;

  return v_account.code;
end
$$;
