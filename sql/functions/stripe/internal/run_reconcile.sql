-- Copies the account's events from Stripe's Events API into stripe_events, to recover any that no webhook delivered.
create or replace function booking_core.run_reconcile(p_caller booking_core.caller, p_account_id uuid, p_response jsonb)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_now         timestamptz := booking_core.get_current_time();
  -- Stripe lists events newest first, so reconciled_at advances to the run's start time only after the last page.
  v_start_epoch bigint := coalesce(
    booking_core.get_step_subject(p_response)::bigint, floor(extract(epoch from v_now))::bigint
  );
  v_account     booking_data.stripe_accounts;
begin
  select * into strict v_account from booking_data.stripe_accounts a
  where a.tenant = p_caller.tenant and a.id = p_account_id;

  if v_account.connect_status = 'disconnected' then
    return booking_core.build_reschedule_step(v_now + interval '6 hours');
  elsif booking_core.classify_stripe_response(p_response) <> 'done' then
    return booking_core.build_failure_step(booking_core.format_stripe_error(p_response));
  elsif p_response is null and not booking_core.is_event_poll_due(v_account, v_now) then
    return booking_core.build_reschedule_step(v_now + interval '15 minutes');
  end if;

  perform booking_core.store_stripe_event(v_account, e, interval '0')
  from jsonb_array_elements(p_response #> '{body,data}') e;

  if p_response is not null and p_response #> '{body,has_more}' is distinct from 'true' then
    update booking_data.stripe_accounts a set reconciled_at = to_timestamp(v_start_epoch)
    where a.tenant = v_account.tenant and a.code = v_account.code;
    return booking_core.build_reschedule_step(v_now + interval '15 minutes');
  end if;

  return booking_core.build_stripe_request_step(v_account.tenant, v_account.code, 'events ' || v_start_epoch::text,
    'get', '/v1/events', jsonb_build_object(
    'types', booking_ops.stripe_event_types(), 'limit', 100, 'starting_after', p_response #>> '{body,data,-1,id}',
    -- The 600-second overlap allows for clock skew and for events that are listed late.
    'created', jsonb_build_object('gte', floor(extract(epoch from v_account.reconciled_at))::bigint - 600)
  ));
end
$$;
