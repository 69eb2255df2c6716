-- Stores the Account object in p_response, and the operator's fee that the glue reports with it. The caller must hold
-- the lock of p_account.
create or replace function booking_core.record_connected_account(
  p_caller booking_core.caller, p_account booking_data.stripe_accounts, p_response jsonb
)
returns void
language plpgsql
as $$
declare
  v_object       jsonb := p_response -> 'body';
  v_capability   text := v_object #>> '{configuration,merchant,capabilities,card_payments,status}';
  v_fee_percent  numeric := (p_response #>> '{platform,fee_percent}')::numeric;
  v_requirements text[] := array(
    select distinct d #>> '{}'
    from jsonb_path_query(v_object, '$.requirements.entries[*] ? (@.awaiting_action_from == "user").description') d
    order by 1 limit 100
  );
  v_account      booking_data.stripe_accounts := p_account;
begin
  if v_account.stripe_id is null then
    v_account.stripe_id := v_object ->> 'id';
    v_account.livemode := (v_object -> 'livemode')::boolean;
    v_account.secrets := p_response ->> 'secrets';

    update booking_data.tenant_directory d set connected_accounts = d.connected_accounts || v_account.stripe_id
    where d.tenant = v_account.tenant;
    perform booking_core.enqueue_job(
      v_account.tenant, 'reconcile', v_account.id, booking_core.get_current_time() + interval '15 minutes',
      p_periodic => true
    );
  end if;

  update booking_data.stripe_accounts a
  set stripe_id = v_account.stripe_id, livemode = v_account.livemode, secrets = v_account.secrets,
      requirements = v_requirements, platform_fee_percent = v_fee_percent, contact_email = null
  where a.tenant = v_account.tenant and a.code = v_account.code;

  perform booking_core.set_connect_status(p_caller, v_account, case
    when v_object -> 'closed' = 'true' then 'disconnected'
    when v_capability = 'active' then 'active'
    when v_account.starts_at < 'infinity' or v_capability in ('rejected', 'unsupported') then 'restricted'
    else 'onboarding'
  end);
end
$$;
