-- Removes the free text and payer email stored for p_payment_ids. Amounts, dates and Stripe ids are kept.
create or replace function booking_core.erase_payer_details(p_tenant text, p_payment_ids uuid[])
returns void
language plpgsql
as $$
declare
  v_subject_ids uuid[];
begin
  with refunds as (
    update booking_data.refunds r set failure = case when r.failure is not null then 'Erased' end
    where r.tenant = p_tenant and r.payment_id = any (p_payment_ids) returning r.id
  ),
  disputes as (
    update booking_data.disputes d
    set evidence = case when d.submitted_at is not null then '{}'::jsonb end, attempt_id = null, failure = null
    where d.tenant = p_tenant and d.payment_id = any (p_payment_ids) returning d.id
  )
  select array(table refunds union all table disputes) || p_payment_ids into v_subject_ids;

  update booking_data.payments p
  set session_request = p.session_request - 'customer_email', session_url = null, failure = null
  where p.tenant = p_tenant and p.id = any (p_payment_ids);

  -- These alerts quote Stripe, which may have a payer name that the mention pattern does not match.
  update booking_data.alerts a set detail = 'The details were erased with the customer.'
  where a.tenant = p_tenant and a.subject_id = any (v_subject_ids) and a.kind <> 'refund_at_desk';
  update booking_data.jobs j set last_error = 'Erased'
  where j.tenant = p_tenant and j.subject_id = any (v_subject_ids) and j.last_error is not null;
end
$$;
