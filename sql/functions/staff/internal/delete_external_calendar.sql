-- Deletes p_calendar, which the caller has locked, resolves its alerts and puts its busy times on sale.
create or replace function booking_core.delete_external_calendar(
  p_caller booking_core.caller, p_calendar booking_data.external_calendars
)
returns void
language plpgsql
as $$
begin
  perform booking_core.store_busy_times(p_caller, p_calendar, '{}');
  delete from booking_data.external_calendars c where c.tenant = p_calendar.tenant and c.id = p_calendar.id;
  perform booking_core.resolve_alerts(p_caller, p_calendar.id, '{calendar_failed,calendar_conflict}');
  perform booking_core.log_event(
    p_caller, 'external_calendar.removed', p_calendar.id, jsonb_build_object('resource', p_calendar.resource)
  );
end
$$;
