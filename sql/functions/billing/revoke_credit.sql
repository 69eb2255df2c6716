create or replace function booking.revoke_credit(
  tenant text, token text, id uuid, lot_id uuid, amount bigint default null, idempotency_key text default null
)
returns booking.credit
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'revoke_credit');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('revoke_credit', id, lot_id, amount)
  );
  v_lot     booking_data.credit_lots;
  v_balance bigint;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.credit, v_request.response::json);
  end if;

  perform booking_core.lock_customer(tenant, (booking_core.find_customer(v_caller, id)).id);
  select (l.lot).* into v_lot from booking_core.list_active_lots(tenant, id, booking_core.get_current_time()) l
  where (l.lot).id = lot_id;
  if not found then
    perform booking_core.raise_field_error('lot_id', 'must be a lot of this customer that has unspent credit');
  end if;

  v_balance := booking_core.get_lot_balance(tenant, v_lot.id);
  perform booking_core.append_credit_entry(
    v_caller, v_lot, 'revoke', -booking_core.check_amount(coalesce(amount, v_balance), v_lot.unit, v_balance),
    'revoked_by_owner', v_caller.id
  );
  perform booking_core.reject_duplicate_request(v_caller, v_request);
  return booking_core.store_idempotent_response(v_request, booking_core.serialize_credit(v_caller, id));
end
$$;

comment on function booking.revoke_credit is 'POST /customers/{id}/credit/revoke

Revokes unspent credit, for example to correct a duplicate grant. It does not refund any payment.

id: The id of the customer.
lot_id: The id of a lot that `get_credit` returns.
amount: The amount to revoke, in minor units or, for a lot of visits, in visits. Defaults to the lot''s balance.';
