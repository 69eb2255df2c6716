-- Returns why submit_evidence cannot respond to p_dispute, or null. An appeal requires evidence that
-- build_dispute_evidence does not produce, and a compliance case has a fee that Stripe shows only in its Dashboard.
create or replace function booking_core.get_dashboard_instruction(p_dispute booking_data.disputes)
returns text
language sql immutable
as $$
  select case
    when p_dispute.status = 'appeal_needs_response' then
      'An appeal needs a reason for filing and supporting files.'
    when p_dispute.status like '%needs_response' and p_dispute.requires_fee_acknowledgement then
      'This is a compliance case, and Stripe takes evidence only after you accept the card network''s fee.'
  end || ' Respond to dispute ' || p_dispute.stripe_id || ' in Stripe''s Dashboard.'
$$;
