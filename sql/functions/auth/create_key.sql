create or replace function booking.create_key(
  tenant text, token text, name text, role text, locations text[] default null, email text default null,
  idempotency_key text default null
)
returns booking.key
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'create_key');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('create_key', name, role, locations, email)
  );
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.key, v_request.response::json);
  end if;

  return booking_core.store_idempotent_response(
    v_request, booking_core.insert_api_key(v_caller, name, role, locations, email)
  );
end
$$;

comment on function booking.create_key is 'POST /keys 201

Creates an API key for a staff member or a backend. The response is the only copy of the secret, because only its
hash is stored.

name: A label that identifies the key''s holder.
role: The key''s role: owner, manager, provider, backend or reporter (read-only).
locations: The codes of the locations that the key is limited to. By default, it works at all locations. An owner key cannot be limited.
email: The holder''s email address, which lets them sign in with an emailed link instead of the secret.';
