-- After a change of weekdays, assigns each occurrence on a removed weekday an unused date in the same week, so that it
-- keeps its booking and payment. Uncancelled occurrences are assigned first. Returns the ids of those without a date.
-- If a series with one weekday would lose its first date, which is past or before p_from, all dates shift by one
-- period.
create or replace function booking_core.reassign_occurrence_dates(
  p_series booking_data.series, p_holds booking_data.holds[], p_from date, p_until date
)
returns uuid[]
language plpgsql
as $$
declare
  v_time_zone   text := booking_core.get_location_time_zone(p_series.tenant, p_series.location);
  v_now         timestamptz := booking_core.get_current_time();
  v_hold        booking_data.holds;
  v_date        date;
  v_dropped_ids uuid[] := '{}'::uuid[];
  v_shift_days  integer := 0;
begin
  select date_trunc('week', min(h.series_date)::timestamp)::date + booking_core.parse_weekday(p_series.weekdays[1]) - 1
  into v_date
  from unnest(p_holds) h
  where not booking_core.is_cancelled(h)
  having cardinality(p_series.weekdays) = 1 and count(distinct extract(isodow from h.series_date)) = 1;

  if v_date < p_from or (booking_core.convert_local_time(v_date + p_series.time, v_time_zone)).instant <= v_now then
    v_shift_days := case p_series.frequency when 'weekly' then 7 else 14 end;
  end if;

  for v_hold in
    select h.* from unnest(p_holds) h
    where to_char(h.series_date, 'dy') <> all (p_series.weekdays)
    order by booking_core.is_cancelled(h), h.series_date
  loop
    select min(d.date) into v_date
    from (
      select date_trunc('week', v_hold.series_date::timestamp)::date + booking_core.parse_weekday(w) - 1 + v_shift_days
      from unnest(p_series.weekdays) w
    ) d (date)
    where (booking_core.convert_local_time(d.date + p_series.time, v_time_zone)).instant > v_now
      and (p_until is null or d.date <= p_until)
      and (p_from is null or d.date >= p_from)
      and not exists (
        select from booking_data.holds h
        where h.tenant = p_series.tenant and h.series_id = p_series.id and h.series_date = d.date
      );
    if v_date is null then
      v_dropped_ids := v_dropped_ids || v_hold.id;
    else
      update booking_data.holds h set series_date = v_date where h.tenant = v_hold.tenant and h.id = v_hold.id;
    end if;
  end loop;
  return v_dropped_ids;
end
$$;
