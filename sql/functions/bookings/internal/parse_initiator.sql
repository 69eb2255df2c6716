-- Returns the initiator of a change: customer, venue or, for a move that staff agreed with the customer, staff. A token
-- always acts for the customer. For an API key, a null p_initiated_by defaults to p_staff_default.
create or replace function booking_core.parse_initiator(
  p_caller booking_core.caller, p_initiated_by text, p_staff_default text
)
returns text
language plpgsql stable
as $$
begin
  if p_initiated_by is null then
    return case when booking_core.is_staff(p_caller.role) then p_staff_default else 'customer' end;
  elsif booking_core.check_choice(p_initiated_by, 'initiated_by', '{customer,venue}') = 'venue'
    and not booking_core.is_staff(p_caller.role)
  then
    perform booking_core.raise_error('forbidden', 'Only staff can send initiated_by "venue".');
  end if;

  return p_initiated_by;
end
$$;
