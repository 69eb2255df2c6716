-- Advances an order's pending payments, oldest first, so a new Checkout Session is created only after the previous one
-- has ended unpaid. If the previous one was paid, the new payment is marked as closing too.
create or replace function booking_core.run_sync_session(
  p_caller booking_core.caller, p_order_id uuid, p_response jsonb
)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_response jsonb := p_response;
  v_payment  booking_data.payments;
  v_step     booking_core.job_step;
begin
  perform booking_core.lock_order(p_caller.tenant, p_order_id);

  while v_step is null loop
    select * into v_payment from booking_data.payments p
    where p.tenant = p_caller.tenant and p.order_id = p_order_id and p.status = 'pending'
    order by p.created_at, p.id limit 1;
    exit when not found;

    -- Discard a response about another payment or an earlier phase: an event may have ended that payment.
    if booking_core.get_step_subject(v_response) <> v_payment.id::text
      or (booking_core.get_step_name(v_response) in ('create', 'find')) <> (v_payment.session_id is null)
    then
      v_response := null;
    end if;

    if booking_core.is_account_disconnected(v_payment.tenant, v_payment.account) then
      -- Its session can be neither read nor expired, and would block the order's next payment.
      perform booking_core.abandon_checkout_attempt(p_caller, v_payment, 'The Stripe account is disconnected.');
      continue;
    elsif booking_core.classify_stripe_response(v_response) in ('rejected', 'denied') then
      perform booking_core.enqueue_account_sync(v_payment.tenant, v_payment.account);
    end if;

    v_step := case
      when v_payment.session_id is null then booking_core.advance_session_creation(p_caller, v_payment, v_response)
      else booking_core.advance_open_session(p_caller, v_payment, v_response)
    end;
    v_response := null;
  end loop;

  return v_step;
end
$$;
