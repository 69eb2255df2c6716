create or replace function booking.list_payments(
  tenant text, token text, status text default null, cursor text default null, "limit" integer default null
)
returns booking.payment_page
language plpgsql security definer set search_path = pg_catalog, pg_temp set plan_cache_mode = force_custom_plan
as $$
declare
  v_caller          booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_payments');
  v_page_size       integer := booking_core.parse_page_size("limit");
  v_before_id       uuid := booking_core.parse_uuid(to_jsonb(cursor), 'cursor');
  v_status          text := case
    when status is not null then booking_core.check_choice(status, 'status', '{pending,paid,cancelled}')
  end;
  v_single_location text := booking_core.get_single_location(v_caller);
  v_items           booking.payment[];
begin
  select array(
    select booking_core.serialize_payment(v_caller, p)
    from booking_data.payments p
    where p.tenant = v_caller.tenant and (v_before_id is null or p.id < v_before_id)
      and (v_status is null or p.status = v_status)
      and (v_single_location is null or p.location = v_single_location)
      and booking_core.can_access_location(v_caller, p.location)
    order by p.id desc
    limit v_page_size + 1
  ) into v_items;

  return (v_items[:v_page_size], case when cardinality(v_items) > v_page_size then (v_items[v_page_size]).id::text end);
end
$$;

comment on function booking.list_payments is 'GET /payments

Lists payments with their refunds, newest first.

status: Returns only payments with this status: `pending`, `paid` or `cancelled`. A pending payment is a checkout whose outcome Stripe has not reported, and its `session_id` identifies it in Stripe.';
