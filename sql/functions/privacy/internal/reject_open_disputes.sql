-- Raises dispute_open if one of p_payment_ids has an open dispute or inquiry, whose evidence needs the customer's
-- details. Test-mode disputes of a tenant that has gone live are ignored, because they may never close.
create or replace function booking_core.reject_open_disputes(p_tenant text, p_payment_ids uuid[])
returns void
language plpgsql
as $$
declare
  v_test_accounts text[] := booking_core.list_superseded_test_accounts(p_tenant, booking_core.get_current_time());
  v_dispute_ids   uuid[];
begin
  -- A dispute is recorded under its payment's lock.
  perform booking_core.lock_payment(p_tenant, p.id) from (select unnest(p_payment_ids) order by 1) p (id);

  select array(
    select d.id from booking_data.disputes d
    where d.tenant = p_tenant and d.payment_id = any (p_payment_ids) and d.outcome in ('inquiry', 'open')
      and ((booking_core.load_payment(p_tenant, d.payment_id)).account = any (v_test_accounts)) is not true
    order by d.id
  ) into v_dispute_ids;
  if v_dispute_ids <> '{}' then
    perform booking_core.raise_error(
      'dispute_open',
      'A dispute or inquiry about a payment of this customer is open, and its evidence needs their details. '
        || 'Erase the customer after it closes.',
      jsonb_build_object('dispute_ids', v_dispute_ids)
    );
  end if;
end
$$;
