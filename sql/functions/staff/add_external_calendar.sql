create or replace function booking.add_external_calendar(
  tenant text, token text, code text, url text, idempotency_key text default null
)
returns booking.external_calendar
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  c_max_calendars constant integer := 5;
  v_caller        booking_core.caller := booking_core.authorize_operation(tenant, token, 'add_external_calendar');
  v_request       booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('add_external_calendar', code, url)
  );
  v_url           text := regexp_replace(btrim(url), '^(webcals?|https)://', 'https://', 'i');
  v_id            uuid := booking_core.generate_id();
  v_calendar      booking_data.external_calendars;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.external_calendar, v_request.response::json);
  end if;

  perform booking_core.find_managed_resource(v_caller, code);
  if not starts_with(v_url, 'https://') or not booking_core.is_http_url(v_url) then
    perform booking_core.raise_field_error(
      'url', 'must be an https or webcal address of up to 2000 ASCII characters, with no user or # part'
    );
  end if;

  perform booking_core.acquire_keyed_lock(tenant, booking_core.hash_lock_key(v_caller, 'external calendars', code));
  select * into v_calendar from booking_data.external_calendars c
  where c.tenant = v_caller.tenant and c.resource = code and c.url = v_url;
  if not found then
    if c_max_calendars <= (
      select count(*) from booking_data.external_calendars c where c.tenant = v_caller.tenant and c.resource = code
    ) then
      perform booking_core.raise_error(
        'too_many', format('A resource can have %s external calendars. Remove one first.', c_max_calendars)
      );
    end if;

    insert into booking_data.external_calendars (tenant, id, resource, provider_id, url)
    values (v_caller.tenant, v_id, code, case when v_caller.role = 'provider' then v_caller.id end, v_url)
    returning * into v_calendar;
    perform booking_core.log_event(v_caller, 'external_calendar.added', v_id, jsonb_build_object('resource', code));
  end if;

  perform booking_core.enqueue_job(tenant, 'sync_calendar', v_calendar.id, p_periodic => true, p_queue => 'calendars');
  return booking_core.store_idempotent_response(v_request, booking_core.serialize_external_calendar(v_calendar));
end
$$;

comment on function booking.add_external_calendar is 'POST /resources/{code}/external_calendars 201

Subscribes a resource to an ICS calendar. The worker reads it at once and then every 15 minutes, and its busy times go
off sale. If the resource already has this URL, the worker reads it again. A provider can use only their own resource.

code: The code of the resource.
url: The calendar''s https or webcal address. No response contains more of it than the host.';
