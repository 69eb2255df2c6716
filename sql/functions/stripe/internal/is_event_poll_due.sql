-- Returns true if p_account had a payment in the last 24 hours, or was last polled at least 6 hours ago. Stripe allows
-- an account 500 reads per sale, or 10,000 a month if that is more, and tenants may share an account. Polling uses 96
-- reads in the day after a sale, and 124 a month for a tenant with no sales.
create or replace function booking_core.is_event_poll_due(p_account booking_data.stripe_accounts, p_now timestamptz)
returns boolean
language plpgsql stable
as $$
declare
  v_since timestamptz := p_now - interval '24 hours';
begin
  return p_account.reconciled_at <= p_now - interval '6 hours'
    or exists (
      select from booking_data.payments p
      where p.tenant = p_account.tenant and p.paid_at > v_since and p.account = p_account.code
    )
    or exists (
      select from booking_data.payments p
      where p.tenant = p_account.tenant and p.status = 'pending' and p.created_at > v_since
        and p.account = p_account.code
    );
end
$$;
