create or replace function booking.set_customer_reference(
  tenant text, token text, id uuid, external_id text default null, metadata jsonb default null,
  version integer default null, idempotency_key text default null
)
returns booking.customer
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.authorize_operation(tenant, token, 'set_customer_reference');
  v_request  booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('set_customer_reference', id, external_id, metadata, version)
  );
  v_customer booking_data.customers;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.customer, v_request.response::json);
  end if;

  perform booking_core.check_reference(external_id, metadata);
  perform booking_core.lock_customer(tenant, id);
  v_customer := booking_core.find_customer(v_caller, id);
  perform booking_core.check_version(version, v_customer.version);
  -- issue_subject_token gives the subject a customer token, which works at every location.
  if starts_with(external_id, 'jwt:') and external_id is distinct from v_customer.external_id
    and v_caller.locations is not null
  then
    perform booking_core.raise_error(
      'forbidden', 'An external_id that starts with jwt: requires an API key that is not limited to some locations.'
    );
  end if;

  update booking_data.customers c
  set external_id = nullif(coalesce(set_customer_reference.external_id, c.external_id), ''),
      metadata = nullif(coalesce(set_customer_reference.metadata, c.metadata), '{}'), version = c.version + 1
  where c.tenant = v_customer.tenant and c.id = v_customer.id
  returning * into v_customer;

  perform booking_core.log_event(v_caller, 'customer.annotated', v_customer.id);
  return booking_core.store_idempotent_response(v_request, booking_core.serialize_customer(v_customer));
exception when unique_violation then
  perform booking_core.raise_field_error('external_id', 'already belongs to another customer');
  return null;
end
$$;

comment on function booking.set_customer_reference is 'POST /customers/{id}/reference

Links a customer to a record in another system. The customer can read `external_id`, but sees `metadata` only in
their data export.

id: The id of the customer.
external_id: The customer''s id in the other system, unique within the tenant. An empty string removes it, and null keeps it. The prefix `jwt:` lets that subject act as the customer, and requires an API key that is not limited to some locations.
metadata: A JSON object of at most 4,000 bytes, which replaces the stored one. An empty object removes it, and null keeps it.';
