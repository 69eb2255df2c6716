-- The result has only the host of the URL, because its path and query are a credential.
create or replace function booking_core.serialize_external_calendar(p_calendar booking_data.external_calendars)
returns booking.external_calendar
language sql immutable
as $$
  select p_calendar.id, p_calendar.resource, substring(p_calendar.url from '^https://([^/?]+)'),
    case
      when p_calendar.last_error is not null then 'failing'
      when p_calendar.changed_at is null then 'pending'
      else 'ok'
    end,
    p_calendar.last_error, p_calendar.changed_at, p_calendar.conflict_ids
$$;
