create or replace function booking_core.serialize_dispute(p_dispute booking_data.disputes)
returns booking.dispute
language sql stable
as $$
  select p_dispute.id, p_dispute.payment_id, p_dispute.status, p_dispute.reason, p_dispute.amount, p_dispute.currency,
         p_dispute.due_by,
         coalesce(
           p_dispute.evidence,
           booking_core.build_dispute_evidence(booking_core.load_payment(p_dispute.tenant, p_dispute.payment_id))
         ),
         p_dispute.attempt_id is not null, p_dispute.submitted_at, p_dispute.failure,
         booking_core.get_dashboard_instruction(p_dispute),
         (booking_core.get_currency_rules(p_dispute.currency)).decimals
$$;
