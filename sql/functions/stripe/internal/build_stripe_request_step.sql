-- Returns a job step that makes the glue send one Stripe request. The response carries p_step in its step key. For a
-- connected account, the request acts on that account or, with p_as_platform, on the platform's own.
create or replace function booking_core.build_stripe_request_step(
  p_tenant text, p_account text, p_step text, p_method text, p_path text,
  p_params jsonb default '{}', p_idempotency_key text default null, p_as_platform boolean default false
)
returns booking_core.job_step
language plpgsql stable
as $$
declare
  v_account booking_data.stripe_accounts := booking_core.find_stripe_account(p_tenant, p_account);
  v_call    jsonb := jsonb_build_object(
    'step', p_step, 'method', p_method, 'path', p_path, 'params', jsonb_strip_nulls(p_params),
    'idempotency_key', p_idempotency_key, 'secrets', v_account.secrets, 'api_base', v_account.api_base
  );
begin
  if v_account.connect_status is not null then
    v_call := v_call || jsonb_build_object('connect', jsonb_build_object(
      'tenant', p_tenant, 'account', v_account.stripe_id, 'livemode', v_account.livemode, 'as_platform', p_as_platform
    ));
  end if;

  return (v_call, null::timestamptz, null::text);
end
$$;
