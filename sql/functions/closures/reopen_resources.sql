create or replace function booking.reopen_resources(tenant text, token text, id uuid, idempotency_key text default null)
returns booking.closure
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'reopen_resources');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('reopen_resources', id)
  );
  v_closure booking.closure;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.closure, v_request.response::json);
  end if;

  v_closure := booking_core.serialize_closure(v_caller.tenant, id);

  if v_closure.id is null or exists (
    select from booking_data.resources r
    where r.tenant = v_caller.tenant and r.code = any (v_closure.resources)
      and not v_caller.locations && (r.location || r.other_locations)
  ) then
    perform booking_core.raise_error('not_found');
  end if;

  perform booking_core.lock_resources(
    tenant, booking_core.list_waitlist_lock_resources(tenant, v_closure.resources, v_closure.starts_at, v_closure.ends_at)
  );
  delete from booking_data.closures c where c.tenant = v_caller.tenant and c.id = v_closure.id;
  perform booking_core.generate_slots(tenant, r) from unnest(v_closure.resources) r;
  perform booking_core.log_event(v_caller, 'closure.lifted', v_closure.id);
  perform booking_core.update_class_sales(v_caller, v_closure.resources, v_closure.starts_at, v_closure.ends_at);
  perform booking_core.create_waitlist_offers(v_caller, v_closure.resources, v_closure.starts_at, v_closure.ends_at);
  return booking_core.store_idempotent_response(v_request, v_closure);
end
$$;

comment on function booking.reopen_resources is 'POST /closures/{id}/reopen
Removes a closure that close_resources created. Bookings and holds that the closure cancelled stay cancelled.
id: The id of the closure.';
