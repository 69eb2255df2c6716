-- Supersedes unpaid refunds, oldest first, up to the amount of p_dashboard_refund. Any remainder stays owed.
create or replace function booking_core.offset_unpaid_refunds(
  p_caller booking_core.caller, p_payment booking_data.payments, p_dashboard_refund booking_data.refunds
)
returns void
language plpgsql
as $$
declare
  v_remaining     bigint := p_dashboard_refund.amount;
  v_unpaid_refund booking_data.refunds;
begin
  for v_unpaid_refund in
    select * from booking_core.list_unpaid_refunds(
      p_dashboard_refund.tenant, p_dashboard_refund.payment_id, p_include_retrying => true
    ) r
    where r.hold_id = p_dashboard_refund.hold_id or p_dashboard_refund.hold_id is null order by r.id
  loop
    update booking_data.refunds r
    set status = 'failed', superseded = true, failure = coalesce(r.failure, 'It was repaid in the Dashboard.')
    where r.tenant = v_unpaid_refund.tenant and r.id = v_unpaid_refund.id;
    perform booking_core.resolve_alerts(p_caller, v_unpaid_refund.id, '{refund_failed,refund_at_desk,refund_stuck}');
    if p_dashboard_refund.hold_id is null and v_unpaid_refund.hold_id is not null then
      perform booking_core.allocate_dashboard_refunds(
        p_payment, v_unpaid_refund.hold_id, least(v_remaining, v_unpaid_refund.amount)
      );
    end if;
    v_remaining := v_remaining - v_unpaid_refund.amount;
    exit when v_remaining <= 0;
  end loop;

  perform booking_core.record_refund_remainder(
    p_caller, p_payment, v_unpaid_refund, -v_remaining, 'A refund in the Dashboard repaid only part of what was owed.'
  );
end
$$;
