create or replace function booking.create_calendar_feed(
  tenant text, token text, resource text default null, location text default null, customer_id uuid default null,
  idempotency_key text default null
)
returns booking.calendar_feed
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  c_max_feeds constant integer := 100;
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'create_calendar_feed');
  v_request   booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('create_calendar_feed', resource, location, customer_id)
  );
  v_feed      booking_data.calendar_feeds;
  v_token     text;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.calendar_feed, v_request.response::json);
  end if;

  v_feed := (
    v_caller.tenant, booking_core.generate_id(), resource, location, customer_id, null::uuid, null::timestamptz
  );
  if v_caller.role <> 'customer' then
    v_feed.key_id := v_caller.id;
  elsif num_nonnulls(resource, location) > 0 then
    perform booking_core.raise_error('forbidden', 'A customer can have a feed only of their own bookings.');
  else
    v_feed.customer_id := coalesce(customer_id, v_caller.id);
  end if;

  if num_nonnulls(resource, location, v_feed.customer_id) <> 1 then
    perform booking_core.raise_field_error(
      'resource', 'or location or customer_id is required, and only one may be set'
    );
  elsif v_feed.customer_id is not null then
    perform booking_core.find_customer(v_caller, v_feed.customer_id);
  elsif v_feed.location is not null
    and not exists (select from booking_data.locations l where l.tenant = v_feed.tenant and l.code = v_feed.location)
  then
    perform booking_core.raise_field_error('location', 'must be the code of a location');
  elsif v_feed.resource is not null
    and not exists (select from booking_data.resources r where r.tenant = v_feed.tenant and r.code = v_feed.resource)
  then
    perform booking_core.raise_field_error('resource', 'must be the code of a resource');
  end if;

  if (
    select count(*) from booking_data.calendar_feeds f
    where f.tenant = v_feed.tenant and f.revoked_at is null
      and (f.key_id = v_caller.id or f.key_id is null and f.customer_id = v_caller.id)
  ) >= c_max_feeds then
    perform booking_core.raise_error(
      'too_many', format('One key or customer can have %s feeds. Revoke one first.', c_max_feeds)
    );
  end if;

  insert into booking_data.calendar_feeds values (v_feed.*);
  perform booking_core.log_event(v_caller, 'calendar_feed.created', v_feed.id);
  v_token := booking_core.get_current_token(v_caller, 'feed', v_feed.id);
  return booking_core.store_idempotent_response(v_request, (
    v_feed.id, v_feed.resource, v_feed.location, v_feed.customer_id, v_token,
    (v_caller.settings).public_url || '/v1/' || v_caller.tenant || '/calendars/' || v_token || '.ics'
  )::booking.calendar_feed);
end
$$;

comment on function booking.create_calendar_feed is 'POST /calendar_feeds 201
Creates a secret URL that calendar apps can subscribe to. Pass exactly one of resource, location and customer_id; a
signed-in customer can omit all three. The feed contains only the bookings that its creator can access.
resource: The code of the resource whose bookings the feed contains.
location: The code of the location whose bookings the feed contains.
customer_id: The id of the customer whose bookings the feed contains.';
