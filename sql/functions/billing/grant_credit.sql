create or replace function booking.grant_credit(
  tenant text, token text, id uuid, amount bigint default null, pack text default null,
  reason text default 'goodwill', valid_days integer default null, idempotency_key text default null
)
returns booking.credit
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.authorize_operation(tenant, token, 'grant_credit');
  v_request  booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('grant_credit', id, amount, pack, reason, valid_days)
  );
  v_customer booking_data.customers;
  v_currency text;
  v_terms    booking.pack;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.credit, v_request.response::json);
  end if;

  v_customer := booking_core.find_customer(v_caller, id);
  v_currency := (v_caller.settings).currency;

  if num_nonnulls(amount, pack) <> 1 then
    perform booking_core.raise_field_error('amount', 'or pack is required, and not both');
  elsif coalesce(reason, '') !~ '^[a-z][a-z0-9_]{0,39}$' then
    -- The ledger is append-only, so reason rejects free text, which could contain personal data.
    perform booking_core.raise_field_error('reason', 'must be a code of up to 40 lower-case letters, digits or _');
  end if;

  v_terms := case
    when pack is null
      then booking_core.build_money_credit_terms(
        v_caller, booking_core.check_amount(amount, v_currency, (booking_core.get_currency_rules(v_currency)).maximum)
      )
    else booking_core.find_pack(v_caller, pack)
  end;
  v_terms.valid_days := coalesce(
    booking_core.check_integer_range(valid_days, 'valid_days', 1, 3650), v_terms.valid_days
  );

  perform booking_core.grant_credit_lot(v_caller, v_customer.id, v_terms, reason, v_caller.id);
  perform booking_core.reject_duplicate_request(v_caller, v_request);
  return booking_core.store_idempotent_response(v_request, booking_core.serialize_credit(v_caller, v_customer.id));
end
$$;

comment on function booking.grant_credit is 'POST /customers/{id}/credit 201

Grants a customer money credit or a pack without a payment. Pass either `amount` or `pack`.

id: The id of the customer.
amount: The money credit to grant, in minor units.
pack: The code of the pack to grant.
reason: A code that is stored in the ledger, such as `rain` or `opening_balance`.
valid_days: The number of days until the credit expires. Defaults to the validity that the pack or the venue defines.';
