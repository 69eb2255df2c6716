create or replace function booking.link_provider(
  tenant text, token text, id uuid, resource text default null, idempotency_key text default null
)
returns booking.key
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'link_provider');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('link_provider', id, resource)
  );
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.key, v_request.response::json);
  end if;

  return booking_core.store_idempotent_response(v_request, booking_core.store_provider_link(v_caller, id, resource));
end
$$;

comment on function booking.link_provider is 'POST /keys/{id}/link

Links a provider to a resource. Every booking and class on that resource that has not ended is then theirs without an
assignment, and they can edit its schedule. A provider has at most one resource, and a resource at most one provider.

id: The id of the provider''s API key.
resource: The code of the resource. Omit it to remove the link.';
