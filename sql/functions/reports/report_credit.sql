create or replace function booking.report_credit(
  tenant text, token text, cursor text default null, "limit" integer default null
)
returns setof booking.credit_row
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller            booking_core.caller := booking_core.authorize_operation(tenant, token, 'report_credit');
  v_now               timestamptz := booking_core.get_current_time();
  v_page_size         integer := booking_core.parse_optional_page_size("limit");
  v_after_id          uuid := booking_core.parse_page_cursor(cursor);
  v_after_customer_id uuid := v_after_id;
  v_after_expires_at  timestamptz := timestamptz '-infinity';
begin
  if cursor is not null then
    select l.customer_id, l.expires_at into v_after_customer_id, v_after_expires_at from booking_data.credit_lots l
    where l.tenant = v_caller.tenant and l.id = v_after_id;
    perform booking_core.check_cursor_found(found);
  end if;

  return query
  select c.id, c.name, l.id, l.unit, b.balance, l.pack, nullif(l.expires_at, 'infinity')
  from booking_data.credit_lots l
  join booking_data.customers c on c.tenant = l.tenant and c.id = l.customer_id
  cross join booking_core.get_lot_balance(l.tenant, l.id) b (balance)
  where l.tenant = v_caller.tenant and l.expires_at > v_now and b.balance > 0
    and (l.payment_id is null or not booking_core.is_test_mode_payment(l.tenant, l.payment_id, v_now))
    and l.customer_id >= v_after_customer_id and c.id >= v_after_customer_id
    and (l.customer_id, l.expires_at, l.id) > (v_after_customer_id, v_after_expires_at, v_after_id)
  order by l.customer_id, l.expires_at, l.id
  limit v_page_size;
end
$$;

comment on function booking.report_credit is 'GET /reports/credit
Lists the credit that is neither spent nor expired, with one row per lot.';
