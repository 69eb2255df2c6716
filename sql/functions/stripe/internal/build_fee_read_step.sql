-- Returns a request for the application fee of p_payment if more of it must be returned, otherwise null.
create or replace function booking_core.build_fee_read_step(p_payment booking_data.payments)
returns booking_core.job_step
language plpgsql stable
as $$
declare
  v_charge_id    text;
  v_fee          bigint;
  v_returned_fee bigint;
begin
  select max(s.source) filter (where s.kind = 'payment'), sum(s.platform_fee) filter (where s.kind = 'payment'),
         coalesce(-sum(s.platform_fee) filter (where s.kind = 'fee_refund'), 0)
  into v_charge_id, v_fee, v_returned_fee
  from booking_data.settlements s where s.tenant = p_payment.tenant and s.payment_id = p_payment.id;

  if v_fee > 0 and booking_core.calculate_fee_refund(p_payment, v_fee, p_payment.settled_currency) > v_returned_fee then
    return booking_core.build_stripe_request_step(
      p_payment.tenant, p_payment.account, 'fee ' || p_payment.id::text, 'get', '/v1/application_fees',
      jsonb_build_object('charge', v_charge_id), p_as_platform => true
    );
  end if;

  return null;
end
$$;
