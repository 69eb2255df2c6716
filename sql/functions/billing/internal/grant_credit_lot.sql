-- Creates a credit lot with p_terms, which come from a pack or from build_money_credit_terms.
create or replace function booking_core.grant_credit_lot(
  p_caller booking_core.caller, p_customer_id uuid, p_terms booking.pack, p_reason text, p_reference_id uuid,
  p_payment_id uuid default null, p_expires_at timestamptz default null
)
returns void
language plpgsql
as $$
declare
  v_lot booking_data.credit_lots;
begin
  perform booking_core.lock_customer(p_caller.tenant, p_customer_id);

  insert into booking_data.credit_lots (tenant, id, customer_id, unit, granted, pack, services, payment_id, expires_at)
  values (
    p_caller.tenant, booking_core.generate_id(), p_customer_id,
    case when p_terms.visits is null then (p_caller.settings).currency else 'visits' end,
    coalesce(p_terms.visits, p_terms.value), p_terms.code, p_terms.services, p_payment_id,
    coalesce(
      p_expires_at, booking_core.get_current_time() + booking_core.minutes_to_interval(p_terms.valid_days * 1440),
      'infinity'
    )
  )
  returning * into v_lot;

  perform booking_core.append_credit_entry(p_caller, v_lot, 'grant', v_lot.granted, p_reason, p_reference_id);
end
$$;
