-- Stores which upcoming bookings, occurrences and classes overlap p_calendar's busy times. A new overlap opens the
-- calendar_conflict alert, and the end of the last one resolves it.
create or replace function booking_core.report_calendar_conflicts(
  p_caller booking_core.caller, p_calendar booking_data.external_calendars, p_resource booking_data.resources
)
returns void
language plpgsql
as $$
declare
  v_now          timestamptz := booking_core.get_current_time();
  v_time_zone    text := booking_core.get_location_time_zone(p_resource.tenant, p_resource.location);
  v_conflict_ids uuid[];
  v_first_start  timestamptz;
  v_detail       text;
begin
  select coalesce(array_agg(o.id order by o.used_from, o.id), '{}'), min(o.used_from)
  into v_conflict_ids, v_first_start
  from (
    select coalesce((booking_core.load_hold(p_resource.tenant, c.owner_id)).booking_id, c.owner_id) as id, c.used_from
    from booking_core.list_overlapping_claims(p_resource, v_now, coalesce(upper(p_calendar.busy_times), v_now)) c
    where c.expires_at = 'infinity' and c.used_until > v_now
      and tstzrange(c.used_from, c.used_until) && p_calendar.busy_times
    order by c.used_from, c.owner_id
    limit 1000
  ) o;
  if v_conflict_ids = p_calendar.conflict_ids then
    return;
  end if;

  update booking_data.external_calendars c set conflict_ids = v_conflict_ids
  where c.tenant = p_calendar.tenant and c.id = p_calendar.id;

  v_detail := format(
    'Bookings or classes of %s overlap busy times in an external calendar: %s in total, the first at %s (%s). '
    'They are unchanged.',
    p_resource.name, cardinality(v_conflict_ids), to_char(v_first_start at time zone v_time_zone, 'YYYY-MM-DD HH24:MI'),
    v_time_zone
  );
  if v_conflict_ids = '{}' then
    perform booking_core.resolve_alerts(p_caller, p_calendar.id, '{calendar_conflict}');
  elsif v_conflict_ids <@ p_calendar.conflict_ids then
    update booking_data.alerts a set detail = v_detail
    where a.tenant = p_calendar.tenant and a.subject_id = p_calendar.id and a.kind = 'calendar_conflict';
  else
    perform booking_core.open_alert(p_caller, 'calendar_conflict', p_calendar.id, v_detail, p_reopen => true);
  end if;
end
$$;
