-- Returns the next job step for an existing Checkout Session: expire it if p_payment is closing, or fetch it if no
-- event has reported its result. Returns null once the session has ended.
create or replace function booking_core.advance_open_session(
  p_caller booking_core.caller, p_payment booking_data.payments, p_response jsonb
)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_now     timestamptz := booking_core.get_current_time();
  v_path    text := '/v1/checkout/sessions/' || p_payment.session_id;
  v_outcome text := booking_core.classify_stripe_response(p_response);
  -- Poll after the session expires and before the hold does, so that a lost event does not lose a paid booking.
  v_poll_at timestamptz := p_payment.expires_at + interval '2 minutes';
begin
  if v_outcome = 'done' and p_payment.processing
    and p_response #>> '{body,payment_intent,status}' in ('processing', 'requires_action') then
    return booking_core.build_reschedule_step(greatest(v_poll_at, v_now + interval '6 hours'));
  elsif v_outcome = 'done' then
    return case booking_core.apply_checkout_session(p_caller, p_payment.account, p_response -> 'body')
      when 'unpaid' then booking_core.build_failure_step('The session is neither paid nor expired yet.')
      when 'processing' then booking_core.build_reschedule_step(v_now + interval '6 hours')
    end;
  elsif p_response is not null and (booking_core.get_step_name(p_response), v_outcome) <> ('expire', 'rejected') then
    return booking_core.build_failure_step(booking_core.format_stripe_error(p_response));
  elsif p_response is not null or v_now >= v_poll_at then
    -- Stripe expires only an open session, so a rejected expire request can mean that the session was paid.
    return booking_core.build_payment_request_step(p_payment, 'fetch', 'get', v_path, '{"expand": ["payment_intent"]}');
  elsif p_payment.closing and not p_payment.processing then
    return booking_core.build_payment_request_step(p_payment, 'expire', 'post', v_path || '/expire');
  end if;

  return booking_core.build_reschedule_step(v_poll_at);
end
$$;
