-- Creates a connected account at Stripe or reads its status, and then creates an onboarding link if one is requested.
-- The job repeats, so that a missed event cannot leave the status wrong.
create or replace function booking_core.run_sync_account(
  p_caller booking_core.caller, p_subject_id uuid, p_response jsonb
)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_now        timestamptz := booking_core.get_current_time();
  v_step       text := booking_core.get_step_name(p_response);
  v_body       jsonb := p_response -> 'body';
  v_expires_at timestamptz;
  v_account    booking_data.stripe_accounts;
begin
  select * into strict v_account from booking_data.stripe_accounts a
  where a.tenant = p_caller.tenant and a.sync_subject_id = p_subject_id
  for no key update;

  if v_step = 'read' and p_response #> '{platform,livemode}' = 'true' and not v_account.livemode
    or v_step = 'probe' and v_body #>> '{error,code}' = 'account_invalid'
  then
    perform booking_core.set_connect_status(p_caller, v_account, 'disconnected');
  elsif v_step = 'read' and p_response ->> 'status' in ('403', '404') then
    -- A key that lacks a permission gets the same status. A request on the account itself has a distinct error code.
    return booking_core.build_account_request_step(p_caller, v_account, 'probe');
  elsif booking_core.classify_stripe_response(p_response) <> 'done' then
    return booking_core.fail_account_request(v_account, p_response);
  elsif v_step = 'probe' then
    return booking_core.fail_account_request(v_account, '{"status": 403}');
  elsif v_step = 'platform' then
    v_account.country := coalesce(v_account.country, v_body ->> 'country');
    update booking_data.stripe_accounts a set country = v_account.country
    where a.tenant = v_account.tenant and a.code = v_account.code;
  elsif v_step in ('create', 'read') then
    perform booking_core.record_connected_account(p_caller, v_account, p_response);
  elsif v_step = 'link' then
    v_expires_at := (v_body ->> 'expires_at')::timestamptz;
    update booking_data.stripe_accounts a
    set link_requested = false, link_url = v_body ->> 'url', link_expires_at = v_expires_at, failure = null
    where a.tenant = v_account.tenant and a.code = v_account.code;
  end if;

  v_account := booking_core.find_stripe_account(v_account.tenant, v_account.code);
  if v_account.stripe_id is null then
    return booking_core.build_account_request_step(
      p_caller, v_account, case when v_account.country is null then 'platform' else 'create' end
    );
  elsif v_step is null then
    return booking_core.build_account_request_step(p_caller, v_account, 'read');
  elsif v_account.link_requested and v_account.connect_status <> 'disconnected' then
    return booking_core.build_account_request_step(p_caller, v_account, 'link');
  end if;

  update booking_data.stripe_accounts a
  set link_requested = false, failure = 'The account is disconnected. Repeat the request to create another.'
  where a.tenant = v_account.tenant and a.code = v_account.code and a.link_requested;

  -- Each read counts toward Stripe's allowance, so only an account that may be about to change is read frequently.
  return booking_core.build_reschedule_step(v_now + case
    when v_account.connect_status = 'disconnected' then interval '24 hours'
    when v_account.connect_status = 'restricted' or v_account.link_expires_at > v_now - interval '24 hours'
      then interval '15 minutes'
    else interval '1 hour'
  end);
end
$$;
