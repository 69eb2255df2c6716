-- Returns whether p_amount reaches Stripe's minimum charge and the tenant has a Stripe account.
create or replace function booking_core.is_payable_online(p_caller booking_core.caller, p_amount bigint)
returns boolean
language plpgsql stable
as $$
begin
  if p_amount < (booking_core.get_currency_rules((p_caller.settings).currency)).minimum then
    return false;
  end if;

  return exists (
    select from booking_data.stripe_accounts a where a.tenant = p_caller.tenant and a.starts_at < 'infinity'
  );
end
$$;
