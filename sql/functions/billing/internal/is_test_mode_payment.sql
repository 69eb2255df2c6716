-- Returns whether the payment belongs to a test account that a live account has superseded at p_now.
create or replace function booking_core.is_test_mode_payment(p_tenant text, p_payment_id uuid, p_now timestamptz)
returns boolean
language plpgsql stable
as $$
declare
  v_accounts text[] := booking_core.list_superseded_test_accounts(p_tenant, p_now);
begin
  return v_accounts <> '{}'
    and ((booking_core.load_payment(p_tenant, p_payment_id)).account = any (v_accounts)) is true;
end
$$;
