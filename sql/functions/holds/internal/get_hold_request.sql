-- Returns a request with the start, guests, customer and tier of p_hold, which are what build_hook_request reads.
create or replace function booking_core.get_hold_request(p_caller booking_core.caller, p_hold booking_data.holds)
returns booking_core.hold_request
language plpgsql immutable
as $$
declare
  v_request booking_core.hold_request;
begin
  v_request.starts_at := p_hold.starts_at;
  v_request.guests := p_hold.guests;
  -- Anyone can book with another customer's email address, so the token of such a booking identifies no customer.
  if p_hold.is_matched_by_contact is not true or p_caller.role not in ('hold', 'booking') then
    v_request.customer_id := p_hold.customer_id;
  end if;
  v_request.tier := p_hold.tier;
  return v_request;
end
$$;
