-- Stores the expanded balance transaction p_transaction. Does nothing if it is not an object, as when Stripe has not
-- created it yet.
create or replace function booking_core.record_settlement(
  p_payment booking_data.payments, p_kind text, p_source text, p_transaction jsonb
)
returns void
language plpgsql
as $$
declare
  v_platform_fee bigint := (
    select coalesce(sum(f::bigint), 0)
    from jsonb_path_query(p_transaction, '$.fee_details[*] ? (@.type == "application_fee").amount') f
  );
  -- A returned platform fee is recorded from the application fee, so it is excluded here.
  v_excluded_fee bigint := case when p_kind = 'payment' then 0 else v_platform_fee end;
begin
  insert into booking_data.settlements (
    tenant, payment_id, stripe_id, source, kind, amount, fee, currency, occurred_at, platform_fee
  )
  select p_payment.tenant, p_payment.id, p_transaction ->> 'id', p_source, p_kind, (p_transaction -> 'amount')::bigint,
         (p_transaction -> 'fee')::bigint - v_excluded_fee, upper(p_transaction ->> 'currency'),
         to_timestamp((p_transaction -> 'created')::bigint), v_platform_fee - v_excluded_fee
  where jsonb_typeof(p_transaction) = 'object'
  on conflict do nothing;

  update booking_data.payments p set settled_currency = upper(p_transaction ->> 'currency')
  where p.tenant = p_payment.tenant and p.id = p_payment.id and p_kind = 'payment'
    and jsonb_typeof(p_transaction) = 'object';
end
$$;
