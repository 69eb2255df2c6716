-- Enqueues sync_account if p_account is the code of a connected account. Returns queued or ignored. Events arrive in
-- any order, so an event about an account, like an error from it, only triggers a read from Stripe.
create or replace function booking_core.enqueue_account_sync(p_tenant text, p_account text)
returns text
language plpgsql
as $$
declare
  v_account booking_data.stripe_accounts := booking_core.find_stripe_account(p_tenant, p_account);
begin
  if v_account.stripe_id is null then
    return 'ignored';
  end if;

  perform booking_core.enqueue_job(p_tenant, 'sync_account', v_account.sync_subject_id, p_periodic => true);
  return 'queued';
end
$$;
