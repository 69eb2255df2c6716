-- Returns p_response, after storing it as JSON if the request has an idempotency key.
create or replace function booking_core.store_idempotent_response(
  p_request booking_core.idempotent_request, p_response anyelement
)
returns anyelement
language plpgsql
as $$
declare
  v_json text;
begin
  if p_request.secret is not null then
    v_json := to_json(p_response)::text;
    perform booking_core.store_idempotency_record(p_request, v_json, booking_core.extract_uuids(v_json));
  end if;

  return p_response;
end
$$;
