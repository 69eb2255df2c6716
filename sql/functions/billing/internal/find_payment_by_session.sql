-- Matches on the receiving account and the stored session id. Metadata is untrusted: any session can contain it.
create or replace function booking_core.find_payment_by_session(p_tenant text, p_account text, p_session_id text)
returns booking_data.payments
language plpgsql stable
as $$
declare
  v_payment booking_data.payments;
begin
  select * into v_payment from booking_data.payments p
  where p.tenant = p_tenant and p.account = p_account and p.session_id = p_session_id;
  return v_payment;
end
$$;
