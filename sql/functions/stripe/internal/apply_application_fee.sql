-- Records how much of the application fee p_fee Stripe has returned. Returns a request to return the rest of what is
-- due, or null. Stripe's refund_application_fee is not used, because it does not cover a Dashboard refund, and would
-- return the fee again for the retry of a failed refund.
create or replace function booking_core.apply_application_fee(p_payment booking_data.payments, p_fee jsonb)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_account         booking_data.stripe_accounts := booking_core.find_stripe_account(
    p_payment.tenant, p_payment.account
  );
  v_currency        text := upper(p_fee ->> 'currency');
  v_returned_amount bigint := (p_fee -> 'amount_refunded')::bigint;
  v_latest_refund   jsonb := p_fee #> '{refunds,data,0}';
  v_new_amount      bigint;
  v_due_amount      bigint;
begin
  if (p_fee ->> 'account' = v_account.stripe_id) is not true then
    return booking_core.build_failure_step('Stripe has not yet reported the application fee of this payment.');
  end if;

  select v_returned_amount + coalesce(sum(s.platform_fee), 0) into v_new_amount from booking_data.settlements s
  where s.tenant = p_payment.tenant and s.payment_id = p_payment.id and s.kind = 'fee_refund';

  if v_new_amount > 0 then
    insert into booking_data.settlements (
      tenant, payment_id, stripe_id, source, kind, amount, fee, platform_fee, currency, occurred_at
    )
    values (
      p_payment.tenant, p_payment.id, v_latest_refund ->> 'id', p_fee ->> 'id', 'fee_refund', 0, -v_new_amount,
      -v_new_amount, v_currency, to_timestamp((v_latest_refund -> 'created')::bigint)
    );
  end if;

  v_due_amount := booking_core.calculate_fee_refund(p_payment, (p_fee -> 'amount')::bigint, v_currency)
    - v_returned_amount;

  -- The key names only the state that was read, so Stripe executes at most one request that is based on that state.
  return case when v_due_amount > 0 then booking_core.build_stripe_request_step(
    p_payment.tenant, p_payment.account, 'fee_refund ' || p_payment.id::text, 'post',
    format('/v1/application_fees/%s/refunds', p_fee ->> 'id'), jsonb_build_object('amount', v_due_amount),
    format('%s:%s', p_fee ->> 'id', v_returned_amount), p_as_platform => true
  ) end;
end
$$;
