-- Removes a class that was moved from p_starts_at or cancelled from the candidates of the waiting entries. An entry
-- keeps its position for any other class at that start.
create or replace function booking_core.remove_waitlist_candidate(
  p_tenant text, p_seat_resource text, p_starts_at timestamptz
)
returns void
language plpgsql
as $$
begin
  update booking_data.waitlist_entries w set candidates = array_remove(w.candidates, p_seat_resource)
  where w.tenant = p_tenant and w.status = 'waiting' and w.starts_at = p_starts_at
    and p_seat_resource = any (w.candidates);
end
$$;
