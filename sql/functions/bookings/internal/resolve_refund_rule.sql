-- Returns the refund rule of a cancellation for the caller's role, p_refund and p_initiator.
create or replace function booking_core.resolve_refund_rule(
  p_caller booking_core.caller, p_refund text, p_initiator text
)
returns text
language plpgsql stable
as $$
begin
  if p_refund is null then
    return case when p_initiator <> 'venue' then 'policy' when p_caller.role = 'owner' then 'all' else 'credit' end;
  elsif booking_core.check_choice(p_refund, 'refund', '{none,deposit,all}') <> 'none' and p_caller.role <> 'owner'
    or not booking_core.is_staff(p_caller.role)
  then
    perform booking_core.raise_error(
      'forbidden',
      'Only staff can send refund, and only an owner can send deposit or all. Omit refund to apply the policy.'
    );
  elsif p_initiator = 'venue' and p_refund <> 'all' then
    perform booking_core.raise_field_error(
      'refund', 'must be omitted when initiated_by is venue, which refunds everything'
    );
  end if;

  return p_refund;
end
$$;
