create or replace function booking_core.find_payment(p_caller booking_core.caller, p_id uuid)
returns booking_data.payments
language plpgsql stable
as $$
declare
  v_payment booking_data.payments := booking_core.load_payment(p_caller.tenant, p_id);
begin
  if v_payment.id is null or booking_core.can_access_location(p_caller, v_payment.location) is not true then
    perform booking_core.raise_error('not_found');
  end if;

  return v_payment;
end
$$;
