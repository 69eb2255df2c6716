-- Returns a job step for a request to the Stripe account that took p_payment.
create or replace function booking_core.build_payment_request_step(
  p_payment booking_data.payments, p_step text, p_method text, p_path text, p_params jsonb default '{}',
  p_subject_id uuid default null, p_idempotency_key uuid default null
)
returns booking_core.job_step
language sql stable
as $$
  select booking_core.build_stripe_request_step(
    p_payment.tenant, p_payment.account, p_step || ' ' || coalesce(p_subject_id, p_payment.id)::text,
    p_method, p_path, p_params,
    p_idempotency_key::text
  )
$$;
