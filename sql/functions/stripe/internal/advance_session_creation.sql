-- Returns the next job step that creates the Checkout Session of p_payment. Returns null once the session is stored or
-- the payment is cancelled.
create or replace function booking_core.advance_session_creation(
  p_caller booking_core.caller, p_payment booking_data.payments, p_response jsonb
)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_outcome text := booking_core.classify_stripe_response(p_response);
  v_session jsonb := case booking_core.get_step_name(p_response)
    when 'create' then p_response -> 'body'
    when 'find' then jsonb_path_query_first(
      p_response, '$.body.data[*] ? (@.client_reference_id == $id)', jsonb_build_object('id', p_payment.id)
    )
  end;
begin
  if v_outcome = 'done' and v_session is not null then
    update booking_data.payments p
    set session_id = v_session ->> 'id', session_url = v_session ->> 'url', session_request = null
    where p.tenant = p_payment.tenant and p.id = p_payment.id;
  elsif p_payment.closing then
    perform booking_core.cancel_payment(p_caller, p_payment.id);
  elsif p_response is null then
    return booking_core.build_payment_request_step(
      p_payment, 'create', 'post', '/v1/checkout/sessions', p_payment.session_request, p_idempotency_key => p_payment.id
    );
  elsif v_outcome = 'done' then
    perform booking_core.abandon_checkout_attempt(
      p_caller, p_payment, 'Stripe failed, and has no session for this attempt.'
    );
  elsif v_outcome in ('rejected', 'denied') then
    perform booking_core.abandon_checkout_attempt(p_caller, p_payment, booking_core.format_stripe_error(p_response));
  elsif v_outcome = 'broken' and booking_core.get_step_name(p_response) = 'create' then
    -- Stripe lists sessions newest first. A session beyond the first 100 cannot be paid, because its URL was never
    -- issued.
    return booking_core.build_payment_request_step(p_payment, 'find', 'get', '/v1/checkout/sessions', '{"limit": 100}');
  else
    return booking_core.build_failure_step(booking_core.format_stripe_error(p_response));
  end if;

  return null;
end
$$;
