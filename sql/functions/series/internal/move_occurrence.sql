-- Applies a change of the recurrence rule to one occurrence. Returns a JSON array with its conflict, or an empty array.
create or replace function booking_core.move_occurrence(
  p_caller booking_core.caller, p_old_hold booking_data.holds, p_series booking_data.series, p_time time,
  p_resource text, p_also text[], p_minutes integer, p_override boolean, p_initiator text
)
returns jsonb
language plpgsql
as $$
declare
  v_hold        booking_data.holds := booking_core.load_hold(p_old_hold.tenant, p_old_hold.id);
  v_location    text := case when num_nonnulls(p_resource, p_also) > 0 then p_series.location else v_hold.location end;
  v_time_zone   text := booking_core.get_location_time_zone(v_hold.tenant, v_location);
  -- Uses the rule's time if a daylight saving gap shifted this occurrence by an hour.
  v_local_start timestamp := case
    when (booking_core.convert_local_time(p_old_hold.series_date + p_series.time, v_time_zone)).instant
      = v_hold.starts_at
      then p_old_hold.series_date + p_series.time
    else v_hold.starts_at at time zone v_time_zone
  end;
  -- An individually moved occurrence keeps every attribute that this change does not set.
  v_starts_at   timestamptz := (booking_core.convert_local_time(
    case when v_hold.series_date = p_old_hold.series_date then v_local_start::date else v_hold.series_date end
      + coalesce(p_time, v_local_start::time),
    v_time_zone
  )).instant;
  v_also        text[] := coalesce(
    p_also,
    case when p_resource is null and v_hold.resources @> nullif(p_series.resources, '{}') then p_series.resources end
  );
  v_problem     text;
begin
  if not booking_core.is_cancelled(v_hold)
    and (v_starts_at <> v_hold.starts_at or num_nonnulls(p_resource, p_also, p_minutes) > 0)
  then
    perform booking_core.move_hold(
      p_caller, v_hold,
      booking_core.build_move_request(
        p_caller, v_hold, v_starts_at, p_resource, v_also, v_location, p_minutes, p_override
      ),
      v_starts_at, p_initiator
    );
  end if;

  return '[]'::jsonb;
exception when sqlstate 'PT409' then
  get stacked diagnostics v_problem = pg_exception_detail;
  return booking_core.build_date_conflict(v_hold.series_date, v_starts_at, v_problem);
end
$$;
