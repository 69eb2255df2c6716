create or replace function booking.remove_logo(tenant text, token text, idempotency_key text default null)
returns booking.logo
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'remove_logo');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('remove_logo'::text)
  );
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.logo, v_request.response::json);
  end if;

  delete from booking_data.logos l where l.tenant = v_caller.tenant;
  if found then
    perform booking_core.log_event(v_caller, 'logo.removed', booking_core.get_tenant_subject_id());
  end if;

  return booking_core.store_idempotent_response(v_request, (null, null, null)::booking.logo);
end
$$;

comment on function booking.remove_logo is 'POST /logo/remove

Deletes the tenant''s logo, if it has one. Every field of the result is null.';
