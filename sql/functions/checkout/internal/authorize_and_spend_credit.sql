-- Spends the customer's credit on p_hold. A hold token is rejected, because anyone can get one by entering the
-- customer's email.
create or replace function booking_core.authorize_and_spend_credit(
  p_caller booking_core.caller, p_hold booking_data.holds
)
returns booking_data.holds
language plpgsql
as $$
begin
  if p_caller.role not in ('customer', 'owner', 'manager', 'backend') then
    perform booking_core.raise_error('forbidden', 'Only a signed-in customer or staff can spend credit.');
  elsif p_hold.customer_id is null then
    perform booking_core.raise_field_error('use_credit', 'requires a hold that has a customer_id');
  end if;

  return booking_core.spend_credit(p_caller, p_hold);
end
$$;
