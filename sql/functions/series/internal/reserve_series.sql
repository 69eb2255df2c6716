-- Reserves every occurrence of an upfront series after its payment, and books those inside the booking horizon.
create or replace function booking_core.reserve_series(p_caller booking_core.caller, p_series_id uuid)
returns void
language plpgsql
as $$
declare
  v_hold_id uuid;
begin
  for v_hold_id in
    update booking_data.holds h set status = 'reserved', expires_at = 'infinity'
    where h.tenant = p_caller.tenant and h.series_id = p_series_id
    returning h.id
  loop
    update booking_data.claims c set expires_at = 'infinity'
    where c.tenant = p_caller.tenant and c.owner_id = v_hold_id;
  end loop;

  perform booking_core.log_event(p_caller, 'series.paid', p_series_id);
  perform booking_core.book_due_occurrences(p_caller, booking_core.find_series(p_caller, p_series_id));
end
$$;
