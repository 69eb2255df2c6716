-- Locks and returns the tenant's connected account, after inserting one if there is none or it is disconnected.
-- Concurrent calls compute the same code, so they insert one row.
create or replace function booking_core.ensure_connected_account(p_tenant text)
returns booking_data.stripe_accounts
language plpgsql
as $$
declare
  v_id      uuid := booking_core.generate_id();
  v_sync_id uuid := booking_core.generate_id();
  v_now     timestamptz := booking_core.get_current_time();
  v_account booking_data.stripe_accounts := booking_core.find_connected_account(p_tenant);
  v_code    text := v_account.code;
begin
  if v_code is null or v_account.connect_status = 'disconnected' then
    v_code := 'connect:' || coalesce(split_part(v_code, ':', 2)::integer + 1, 1);
    insert into booking_data.stripe_accounts (
      tenant, code, id, sync_subject_id, livemode, starts_at, reconciled_at, connect_status
    )
    values (p_tenant, v_code, v_id, v_sync_id, false, 'infinity', v_now, 'onboarding')
    on conflict on constraint stripe_accounts_pkey do nothing;
  end if;

  select * into strict v_account from booking_data.stripe_accounts a where a.tenant = p_tenant and a.code = v_code
  for no key update;

  return v_account;
end
$$;
