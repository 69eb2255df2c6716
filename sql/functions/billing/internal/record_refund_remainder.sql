-- Records p_amount, the remainder of a partly superseded p_refund, as a failed refund.
create or replace function booking_core.record_refund_remainder(
  p_caller booking_core.caller, p_payment booking_data.payments, p_refund booking_data.refunds, p_amount bigint,
  p_failure text
)
returns void
language plpgsql
as $$
declare
  v_remainder_refund booking_data.refunds;
begin
  if p_amount > 0 then
    v_remainder_refund := booking_core.insert_refund(
      p_caller, p_payment, p_refund.hold_id, p_refund.method, p_amount, p_refund.reason
    );
    perform booking_core.set_refund_status(p_caller, v_remainder_refund, 'failed', p_failure);
  end if;
end
$$;
