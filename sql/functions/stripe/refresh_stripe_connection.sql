create or replace function booking_ops.refresh_stripe_connection(tenant text)
returns uuid
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.enter_tenant(tenant);
  v_account booking_data.stripe_accounts := booking_core.find_connected_account(v_caller.tenant);
begin
  if v_account.code is not null then
    perform booking_core.enqueue_account_sync(v_account.tenant, v_account.code);
  end if;

  return v_account.sync_subject_id;
end
$$;

comment on function booking_ops.refresh_stripe_connection is
'Makes the job that reads a tenant''s connected account from Stripe due at once. Returns the subject id to pass to
claim_job, or null if the tenant has no connected account.';
