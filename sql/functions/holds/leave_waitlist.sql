create or replace function booking.leave_waitlist(tenant text, token text, id uuid, idempotency_key text default null)
returns booking.waitlist_entry
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'leave_waitlist');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('leave_waitlist', id)
  );
  v_entry   booking_data.waitlist_entries;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.waitlist_entry, v_request.response::json);
  end if;

  v_entry := booking_core.find_waitlist_entry(v_caller, id);

  perform booking_core.lock_resources(tenant, v_entry.candidates);

  update booking_data.waitlist_entries w set status = 'left'
  where w.tenant = v_entry.tenant and w.id = v_entry.id and w.status = 'waiting';
  if found then
    perform booking_core.log_event(v_caller, 'waitlist.left', v_entry.id);
  end if;

  return booking_core.store_idempotent_response(
    v_request, booking_core.serialize_waitlist_entry(v_caller, booking_core.find_waitlist_entry(v_caller, id))
  );
end
$$;

comment on function booking.leave_waitlist is 'POST /waitlist/{id}/leave

Removes an entry from the waitlist. If the entry already has an offer, the response includes it, and the offer stays
active until its hold is cancelled or expires.

id: The id of the waitlist entry.';
