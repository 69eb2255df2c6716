-- A spreadsheet's serial date, which counts days from 1899-12-30, in the format of parse_timestamp_cell.
-- A whole number is a date, and a number below 1 is a time.
create or replace function booking_core.parse_serial_date(p_days numeric, p_field text)
returns text
language plpgsql stable
as $$
declare
  v_minutes bigint := round(p_days * 1440);
begin
  -- Four decimals are exact to 4.32 seconds.
  if abs(p_days * 1440 - v_minutes) * 60 > 5 then
    perform booking_core.raise_field_error(
      p_field,
      'is a serial date with too few decimals for a time. Format the column as a date and time, and save it again'
    );
  end if;

  return to_char(
    timestamp '1899-12-30' + v_minutes * interval '1 minute',
    case when p_days < 1 then 'HH24:MI:SS' when scale(p_days) = 0 then 'YYYY-MM-DD' else 'YYYY-MM-DD HH24:MI:SS' end
  );
end
$$;
