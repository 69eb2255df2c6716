-- Returns the refunds that are owed and require staff action: failed refunds, and desk refunds not yet paid out.
-- p_include_retrying adds those that are still being retried but have a Stripe error or a refund_stuck alert.
create or replace function booking_core.list_unpaid_refunds(
  p_tenant text, p_payment_id uuid, p_include_retrying boolean default false
)
returns setof booking_data.refunds
language sql stable
as $$
  select * from booking_data.refunds r
  where r.tenant = p_tenant and r.payment_id = p_payment_id and (
    r.status = 'failed' and not r.superseded
    or r.status = 'requested' and (r.method = 'desk' or p_include_retrying and (r.failure is not null or exists (
      select from booking_data.alerts a
      where a.tenant = p_tenant and a.subject_id = r.id and a.kind = 'refund_stuck' offset 0
    )))
  )
$$;
