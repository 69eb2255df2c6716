-- Each stage of a refund has its own kind of mail, which is sent only while the refund is at that stage.
create or replace function booking_core.is_refund_mail_current(
  p_message booking_data.messages, p_refund booking_data.refunds
)
returns boolean
language plpgsql stable
as $$
begin
  return case p_message.kind
    when 'refund' then p_refund.status = 'succeeded'
    when 'refund_pending'
      then p_refund.status = 'pending' and p_refund.pending_reason is distinct from 'requires_action'
    when 'refund_action' then p_refund.pending_reason is not distinct from 'requires_action'
    -- refund_failed corrects an earlier mail, so it is sent only if one was sent and the refund is still owed.
    when 'refund_failed' then not p_refund.superseded
      and booking_core.get_owed_refund_amount(p_refund.tenant, p_refund.payment_id) > 0
      and (
        select count(*) filter (where m.status = 'sent') > 0 from booking_data.messages m
        where m.tenant = p_refund.tenant and m.subject_id = p_refund.id and starts_with(m.kind, 'refund')
      )
  end;
end
$$;
