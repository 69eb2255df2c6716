create or replace function booking_core.parse_weekdays(p_value jsonb, p_field text)
returns text[]
language plpgsql stable
as $$
declare
  v_day_names text[] := booking_core.parse_text_array(p_value, p_field);
begin
  if v_day_names = '{}' or exists (select from unnest(v_day_names) d where booking_core.parse_weekday(d) is null) then
    perform booking_core.raise_field_error(p_field, 'must list one or more of mon, tue, wed, thu, fri, sat, sun');
  end if;

  return array(
    select left(lower(btrim(min(d))), 3) from unnest(v_day_names) d
    group by booking_core.parse_weekday(d) order by booking_core.parse_weekday(d)
  );
end
$$;
