-- Returns whether p_alert is about a refund that is still owed, or a dispute that still accepts evidence.
create or replace function booking_core.is_alert_unsettled(p_alert booking_data.alerts, p_now timestamptz)
returns boolean
language plpgsql stable
as $$
declare
  v_refund booking_data.refunds;
begin
  if p_alert.kind = 'dispute' then
    return exists (
      select from booking_data.disputes d
      where d.tenant = p_alert.tenant and d.id = p_alert.subject_id and d.status like '%needs_response'
        and d.due_by > p_now and d.submitted_at is null
    );
  elsif p_alert.kind not in ('refund_failed', 'refund_at_desk', 'refund_stuck') then
    return false;
  end if;

  select * into strict v_refund from booking_data.refunds r
  where r.tenant = p_alert.tenant and r.id = p_alert.subject_id;
  return not booking_core.is_test_mode_payment(v_refund.tenant, v_refund.payment_id, p_now) and case p_alert.kind
    when 'refund_stuck' then v_refund.status in ('requested', 'pending')
    else v_refund.status = (case p_alert.kind when 'refund_failed' then 'failed' else 'requested' end)
      and not v_refund.superseded and booking_core.get_owed_refund_amount(v_refund.tenant, v_refund.payment_id) > 0
  end;
end
$$;
