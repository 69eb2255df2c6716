create or replace function booking.report_checkout_times(tenant text, token text, "from" date, "to" date)
returns setof booking.checkout_time_row
language plpgsql security definer set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_custom_plan
as $$
declare
  v_caller        booking_core.caller := booking_core.authorize_operation(tenant, token, 'report_checkout_times');
  v_range         tstzrange := booking_core.get_report_range("from", "to");
  v_from          timestamptz := lower(v_range) + interval '24 hours';
  v_to            timestamptz := upper(v_range) - interval '24 hours';
  v_test_accounts text[] := booking_core.list_superseded_test_accounts(
    v_caller.tenant, booking_core.get_current_time()
  );
begin
  return query
  select x.stage, x.hold_count, x.seconds[1]::integer, x.seconds[2]::integer, x.seconds[3]::integer
  from (
    select t.stage, count(*) as hold_count,
      percentile_disc('{0.5,0.9,0.99}'::float8[]) within group (order by date_part('epoch', t.duration)) as seconds
    from booking_data.payments p
    join booking_data.holds h on h.tenant = p.tenant and h.id = p.order_id
    cross join lateral (
      select min(f.created_at) from booking_data.payments f
      where f.tenant = v_caller.tenant and f.order_id = p.order_id
    ) f (opened_at)
    cross join lateral (
      values ('hold_to_checkout', f.opened_at - h.created_at), ('checkout_to_payment', p.paid_at - f.opened_at)
    ) t (stage, duration)
    where p.tenant = v_caller.tenant and p.paid_at >= v_from and p.paid_at < v_to
      and p.method = 'stripe' and p.purpose = 'deposit' and p.account <> all (v_test_accounts)
      and booking_core.can_access_location(v_caller, p.location)
    group by t.stage
  ) x
  order by x.stage desc;
end
$$;

comment on function booking.report_checkout_times is 'GET /reports/checkout_times
Reports how long customers took to pay the deposits that were paid between two UTC dates. Use it to choose hold_minutes.
from: The first date.
to: The last date, at most 366 days after from.';
