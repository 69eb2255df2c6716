create or replace function booking.revoke_key(tenant text, token text, id uuid, idempotency_key text default null)
returns booking.key
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'revoke_key');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('revoke_key', id)
  );
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.key, v_request.response::json);
  end if;

  return booking_core.store_idempotent_response(v_request, booking_core.revoke_api_key(v_caller, id));
end
$$;

comment on function booking.revoke_key is 'POST /keys/{id}/revoke

Revokes an API key immediately and permanently. The tenant''s last owner key cannot be revoked.

id: The id of the API key.';
