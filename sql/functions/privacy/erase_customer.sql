create or replace function booking.erase_customer(tenant text, token text, id uuid, idempotency_key text default null)
returns booking.erasure
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'erase_customer');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('erase_customer', id)
  );
  v_erasure booking.erasure;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.erasure, v_request.response::json);
  end if;

  v_erasure := booking_core.erase_customer_records(v_caller, id);

  perform booking_core.enqueue_job(
    tenant, 'finish_erasure', id, booking_core.get_current_time() + interval '5 minutes'
  );
  return booking_core.store_idempotent_response(v_request, v_erasure);
end
$$;

comment on function booking.erase_customer is 'POST /customers/{id}/erase
Permanently removes a customer''s personal data and revokes their tokens. It cancels their unpaid holds and removes them
from every waitlist. Their bookings, payments and credit are kept without a name. Other records are not changed; fields
in them that may refer to the customer are listed in mentions. It raises dispute_open while one of the customer''s
payments has an open dispute or inquiry.
id: The id of the customer.';
