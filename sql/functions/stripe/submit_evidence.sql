create or replace function booking.submit_evidence(
  tenant text, token text, id uuid, statement text default null, idempotency_key text default null
)
returns booking.dispute
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.authorize_operation(tenant, token, 'submit_evidence');
  v_request  booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('submit_evidence', id, statement)
  );
  v_payment  booking_data.payments;
  v_dispute  booking_data.disputes;
  v_evidence jsonb;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.dispute, v_request.response::json);
  end if;

  v_payment := booking_core.lock_payment(tenant, (booking_core.find_dispute(tenant, id)).payment_id);
  v_dispute := booking_core.find_dispute(tenant, id);

  if length(statement) > 20000 then
    perform booking_core.raise_field_error('statement', 'must be at most 20000 characters');
  elsif v_dispute.attempt_id is not null then
    return booking_core.store_idempotent_response(v_request, booking_core.serialize_dispute(v_dispute));
  elsif v_dispute.status not like '%needs_response' or (v_dispute.due_by > booking_core.get_current_time()) is not true
  then
    perform booking_core.raise_error('dispute_closed');
  elsif booking_core.get_dashboard_instruction(v_dispute) is not null then
    perform booking_core.raise_error('dispute_closed', booking_core.get_dashboard_instruction(v_dispute));
  end if;

  v_evidence := booking_core.build_dispute_evidence(v_payment)
    || jsonb_strip_nulls(jsonb_build_object('refund_refusal_explanation', nullif(statement, '')));
  v_dispute.attempt_id := gen_random_uuid();
  update booking_data.disputes d set evidence = v_evidence, attempt_id = v_dispute.attempt_id, failure = null
  where d.tenant = v_dispute.tenant and d.id = v_dispute.id
  returning * into v_dispute;

  perform booking_core.enqueue_job(tenant, 'sync_payment', v_payment.id);
  perform booking_core.log_event(v_caller, 'dispute.answered', v_dispute.id);
  return booking_core.store_idempotent_response(v_request, booking_core.serialize_dispute(v_dispute));
end
$$;

comment on function booking.submit_evidence is 'POST /disputes/{id}/submit
Queues the generated evidence for submission to Stripe, which normally accepts one submission per dispute. If the
dispute has a dashboard_instruction, respond in Stripe''s Dashboard instead.
id: The id of the dispute.
statement: The venue''s explanation of why no refund is owed, of at most 20000 characters.';
