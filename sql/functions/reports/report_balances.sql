create or replace function booking.report_balances(
  tenant text, token text, "from" date, "to" date, cursor text default null, "limit" integer default null
)
returns setof booking.balance_row
language plpgsql security definer set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_custom_plan
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'report_balances');
  v_range     tstzrange := booking_core.get_report_range("from", "to");
  v_from      timestamptz := lower(v_range);
  v_to        timestamptz := upper(v_range);
  v_page_size integer := booking_core.parse_optional_page_size("limit");
  v_after_id  uuid := booking_core.parse_page_cursor(cursor);
  v_after     timestamptz := v_from;
begin
  if cursor is not null then
    select b.hold_starts_at into v_after from booking_data.bookings b
    where b.tenant = v_caller.tenant and b.id = v_after_id;
    perform booking_core.check_cursor_found(found);
  end if;

  return query
  select b.id, h.starts_at, h.location, h.service, (h.contact).name, (h.contact).email, b.finished_at is not null,
         (h.price).currency, (h.price).total, (h.price).total - a.applied
  from booking_data.holds h
  join booking_data.bookings b on b.tenant = h.tenant and b.id = h.booking_id
  join booking_data.locations l on l.tenant = h.tenant and l.code = h.location
  cross join lateral (
    select coalesce(sum(a.applied), 0)::bigint from booking_data.allocations a
    where a.tenant = v_caller.tenant and a.hold_id = h.id
  ) a (applied)
  where h.tenant = v_caller.tenant and h.booking_id is not null and h.starts_at >= v_from and h.starts_at < v_to
    and (h.starts_at at time zone l.time_zone)::date between "from" and "to"
    and (h.starts_at, h.booking_id) > (v_after, v_after_id)
    and b.status = 'confirmed' and a.applied < (h.price).total
    and booking_core.can_access_location(v_caller, h.location)
  order by h.starts_at, h.booking_id
  limit v_page_size;
end
$$;

comment on function booking.report_balances is 'GET /reports/balances
Lists the confirmed bookings that start between two local dates and have an unpaid balance.
from: The first date.
to: The last date, at most 366 days after from.';
