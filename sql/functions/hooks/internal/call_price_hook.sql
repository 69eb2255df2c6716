-- Returns the amount that the tenant's price hook sets for p_request. Holds, quotes and moves all call this.
create or replace function booking_core.call_price_hook(p_caller booking_core.caller, p_request booking.hook_request)
returns bigint
language plpgsql
as $$
declare
  v_amount bigint := (booking_core.call_hook(p_caller, 'price', array[p_request]))[1]::bigint;
  v_rules  record := booking_core.get_currency_rules(p_request.currency);
begin
  if v_amount is null or v_amount not between 0 and v_rules.maximum then
    perform booking_core.raise_hook_error(p_caller, 'price', format(
      'returned %s, but an amount must be between 0 and %s', coalesce(v_amount::text, 'null'), v_rules.maximum
    ));
  elsif v_amount % v_rules.step <> 0 then
    perform booking_core.raise_hook_error(p_caller, 'price', format(
      'returned %s, but an amount in %s must be a multiple of %s', v_amount, p_request.currency, v_rules.step
    ));
  end if;

  return v_amount;
end
$$;
