-- Returns the value of holds.venue_refund after p_caller changes p_hold for the venue. Only an owner can set money.
create or replace function booking_core.get_venue_refund(p_caller booking_core.caller, p_hold booking_data.holds)
returns text
language sql immutable
as $$
  select case when p_caller.role = 'owner' then 'money' else coalesce(p_hold.venue_refund, 'credit') end
$$;
