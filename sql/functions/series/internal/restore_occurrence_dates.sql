-- Restores series_date from p_old_holds for the occurrences that a change of weekdays did not move: the cancelled ones
-- and p_unmoved_ids. Returns the vacated dates of the cancelled ones, which a later change must not fill.
create or replace function booking_core.restore_occurrence_dates(
  p_series booking_data.series, p_old_holds booking_data.holds[], p_unmoved_ids uuid[]
)
returns date[]
language plpgsql
as $$
declare
  v_old_hold      booking_data.holds;
  v_hold          booking_data.holds;
  v_vacated_dates date[];
begin
  foreach v_old_hold in array p_old_holds loop
    v_hold := booking_core.load_hold(p_series.tenant, v_old_hold.id);
    if v_hold.series_date <> v_old_hold.series_date
      and (v_hold.id = any (p_unmoved_ids) or booking_core.is_cancelled(v_hold))
    then
      update booking_data.holds h set series_date = v_old_hold.series_date
      where h.tenant = v_hold.tenant and h.id = v_hold.id;
      if booking_core.is_cancelled(v_hold) then
        v_vacated_dates := v_vacated_dates || v_hold.series_date;
      end if;
    end if;
  end loop;

  return v_vacated_dates;
end
$$;
