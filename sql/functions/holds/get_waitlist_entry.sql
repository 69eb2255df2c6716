create or replace function booking.get_waitlist_entry(tenant text, token text, id uuid)
returns booking.waitlist_entry
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_waitlist_entry');
  v_entry  booking_data.waitlist_entries := booking_core.find_waitlist_entry(v_caller, id);
begin
  perform booking_core.expire_overdue_holds(v_caller, v_entry.candidates, v_entry.starts_at, v_entry.starts_at);
  return booking_core.serialize_waitlist_entry(v_caller, booking_core.find_waitlist_entry(v_caller, id));
end
$$;

comment on function booking.get_waitlist_entry is 'GET /waitlist/{id}

Returns a waitlist entry with its offer, if it has one. An offer is a hold: check it out to accept the offer, or
cancel it to decline.

id: The id of the waitlist entry.';
