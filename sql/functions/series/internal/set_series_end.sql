-- Returns p_series with until set from p_count or p_until. p_count includes dates that are later skipped.
create or replace function booking_core.set_series_end(p_series booking_data.series, p_count integer, p_until date)
returns booking_data.series
language plpgsql
as $$
declare
  c_max_date_count constant integer := 200;
  v_series         booking_data.series := p_series;
  v_dates          date[];
begin
  if num_nonnulls(p_count, p_until) <> 1 then
    perform booking_core.raise_field_error('count', 'or until is required, and not both');
  elsif p_until is not null then
    perform booking_core.check_date(p_until, 'until');
  end if;

  v_series.until := least(p_until, p_series.starts_on + 732);
  v_dates := array(
    select booking_core.list_series_dates(v_series)
    limit booking_core.check_integer_range(p_count, 'count', 1, c_max_date_count)
  );

  if v_dates = '{}' then
    perform booking_core.raise_field_error('until', 'leaves the series with no dates');
  elsif cardinality(v_dates) > c_max_date_count or cardinality(v_dates) < p_count
    or p_until > p_series.starts_on + 731
  then
    perform booking_core.raise_error(
      'too_many', format('A series has at most %s dates, within two years.', c_max_date_count)
    );
  end if;

  v_series.until := coalesce(p_until, v_dates[cardinality(v_dates)]);
  perform booking_core.check_start_limit(booking_core.check_date(v_series.until, 'until'), 'until');
  return v_series;
end
$$;
