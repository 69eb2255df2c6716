create or replace function booking.revoke_calendar_feed(
  tenant text, token text, id uuid, idempotency_key text default null
)
returns booking.calendar_feed
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'revoke_calendar_feed');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('revoke_calendar_feed', id)
  );
  v_now     timestamptz := booking_core.get_current_time();
  v_feed    booking.calendar_feed;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.calendar_feed, v_request.response::json);
  end if;

  select * into v_feed from booking_core.list_visible_calendar_feeds(v_caller) f where f.id = revoke_calendar_feed.id;
  if not found then
    perform booking_core.raise_error('not_found');
  end if;

  update booking_data.calendar_feeds f set revoked_at = v_now where f.tenant = v_caller.tenant and f.id = v_feed.id;
  perform booking_core.log_event(v_caller, 'calendar_feed.revoked', v_feed.id);
  return booking_core.store_idempotent_response(v_request, v_feed);
end
$$;

comment on function booking.revoke_calendar_feed is 'POST /calendar_feeds/{id}/revoke
Revokes a calendar feed''s URL, immediately and permanently. Only the feed''s creator, its customer or an owner can revoke
it.
id: The id of the calendar feed.';
