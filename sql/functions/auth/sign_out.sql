create or replace function booking.sign_out(tenant text, token text, idempotency_key text default null)
returns booking.sign_out
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.enter_tenant(tenant);
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('sign_out')
  );
begin
  -- The first call revoked the token, so a retry is replayed before the token is authenticated.
  if v_request.response is not null then
    return json_populate_record(null::booking.sign_out, v_request.response::json);
  end if;

  v_caller := booking_core.authorize_operation(tenant, token, 'sign_out');
  if starts_with(token, 'key_') then
    perform booking_core.raise_error(
      'forbidden', 'An API key cannot sign out. An owner can revoke it with POST /keys/{id}/revoke.'
    );
  end if;

  insert into booking_data.token_versions (tenant, subject_id, version)
  values (v_caller.tenant, booking_core.get_token_id(token), 1)
  on conflict on constraint token_versions_pkey do nothing;

  perform booking_core.log_event(v_caller, 'sign_in.ended', v_caller.id);
  return booking_core.store_idempotent_response(v_request, row(booking_core.get_current_time())::booking.sign_out);
end
$$;

comment on function booking.sign_out is 'POST /sign_outs

Revokes the customer token or staff token that makes the call. Tokens from other sign-ins stay valid. A call with
an API key is rejected, and the key stays valid.';
