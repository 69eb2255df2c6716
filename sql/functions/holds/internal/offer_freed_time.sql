-- Offers the time that p_hold occupied, with its buffers, to the waitlist. The caller must have called lock_holds.
create or replace function booking_core.offer_freed_time(p_caller booking_core.caller, p_hold booking_data.holds)
returns void
language plpgsql
as $$
begin
  perform booking_core.create_waitlist_offers(
    p_caller, p_hold.resources, booking_core.get_claim_start(p_hold.footprint, p_hold.starts_at),
    booking_core.get_claim_end(p_hold.footprint, p_hold.starts_at)
  );
end
$$;
