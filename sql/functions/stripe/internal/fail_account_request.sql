-- Handles an error in run_sync_account, and returns the next step. The error is stored for an owner who waits for a
-- link. A request that Stripe rejected is not retried until the owner repeats it.
create or replace function booking_core.fail_account_request(p_account booking_data.stripe_accounts, p_response jsonb)
returns booking_core.job_step
language plpgsql
as $$
declare
  v_outcome  text := booking_core.classify_stripe_response(p_response);
  v_is_final boolean := v_outcome in ('rejected', 'denied');
  -- Stripe's message for an invalid key quotes part of that key, which belongs to the operator.
  v_failure  text := case when v_outcome = 'denied'
    then 'The platform''s Stripe key cannot access this account. The operator must check the Connect settings.'
    else booking_core.format_stripe_error(p_response)
  end;
  -- Only a rejection proves that no account exists, so only then can the next attempt have another country.
  v_country  text := case when v_outcome <> 'rejected' or p_account.stripe_id is not null then p_account.country end;
begin
  update booking_data.stripe_accounts a set failure = v_failure, link_requested = not v_is_final, country = v_country
  where a.tenant = p_account.tenant and a.code = p_account.code and a.link_requested;

  if v_is_final and p_account.stripe_id is null then
    return null;
  end if;

  return booking_core.build_failure_step(case
    when v_outcome = 'denied' then format('Stripe returned %s. %s', p_response ->> 'status', v_failure)
    else v_failure
  end);
end
$$;
