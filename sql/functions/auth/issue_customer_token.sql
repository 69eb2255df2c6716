create or replace function booking.issue_customer_token(
  tenant text, token text, id uuid, revoke_earlier boolean default false, idempotency_key text default null
)
returns booking.token
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.authorize_operation(tenant, token, 'issue_customer_token');
  v_request  booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('issue_customer_token', id, revoke_earlier)
  );
  v_customer booking_data.customers;
  v_now      timestamptz := booking_core.get_current_time();
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.token, v_request.response::json);
  end if;

  v_customer := booking_core.find_customer(v_caller, id);

  if revoke_earlier then
    perform booking_core.revoke_tokens(v_caller, v_customer.id);
    update booking_data.calendar_feeds f set revoked_at = v_now
    where f.tenant = v_customer.tenant and f.customer_id = v_customer.id and f.key_id is null and f.revoked_at is null;
  end if;

  perform booking_core.log_event(v_caller, 'token.issued', v_customer.id);
  return booking_core.store_idempotent_response(
    v_request, row(booking_core.get_backend_token(v_caller, v_customer.id))::booking.token
  );
end
$$;

comment on function booking.issue_customer_token is 'POST /customers/{id}/token

Returns a token that acts as the customer, for a backend that has authenticated the customer itself. Every call
returns the same token until that token signs out.

id: The id of the customer.
revoke_earlier: If true, revokes all of the customer''s tokens and the calendar feeds created with them, and returns a new token.';
