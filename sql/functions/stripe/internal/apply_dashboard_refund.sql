-- Applies a succeeded refund that was made in Stripe's Dashboard. Cancels a booking only if all of its payments are
-- fully refunded.
create or replace function booking_core.apply_dashboard_refund(
  p_caller booking_core.caller, p_payment booking_data.payments, p_refund booking_data.refunds
)
returns void
language plpgsql
as $$
declare
  v_hold booking_data.holds;
begin
  perform booking_core.reconcile_payment_credit(p_caller, p_payment, p_refund.id);

  if booking_core.get_refunded_amount(p_payment) > p_payment.amount then
    perform booking_core.open_alert(
      p_caller, 'refunded_twice', p_refund.id,
      'This Dashboard refund duplicates an amount that was already refunded, as credit or at the desk.'
    );
  end if;

  for v_hold in
    select h.* from booking_data.allocations a, booking_core.load_hold(a.tenant, a.hold_id) h
    where a.tenant = p_payment.tenant and a.payment_id = p_payment.id and a.applied > 0
  loop
    if not exists (
      select from booking_data.allocations a, booking_core.load_payment(a.tenant, a.payment_id) p
      where a.tenant = v_hold.tenant and a.hold_id = v_hold.id
        and booking_core.get_refunded_amount(p) < p.amount and booking_core.get_refunded_amount(p, v_hold.id) < a.amount
    ) then
      perform booking_core.cancel_reservation(p_caller, v_hold, 'none');
    end if;
  end loop;
end
$$;
