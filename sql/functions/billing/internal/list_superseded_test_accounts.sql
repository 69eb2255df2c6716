-- Returns the codes of the test-mode accounts once a live account has started. Their payments have no value.
create or replace function booking_core.list_superseded_test_accounts(p_tenant text, p_now timestamptz)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    select a.code from booking_data.stripe_accounts a
    where a.tenant = p_tenant and not a.livemode and exists (
      select from booking_data.stripe_accounts l where l.tenant = p_tenant and l.livemode and l.starts_at <= p_now
    )
  );
end
$$;
