-- Parses a date in a spreadsheet's display format, and returns it as YYYY-MM-DD. An ambiguous date is rejected unless
-- p_format is set.
create or replace function booking_core.parse_date_cell(p_text text, p_field text, p_format text)
returns text
language plpgsql stable
as $$
declare
  c_months constant text[] :=
    '{january,february,march,april,may,june,july,august,september,october,november,december}'::text[];
  -- Strip a weekday, an ordinal suffix and the "at" before a time, and add separators to a date like 20270403.
  v_text   text := regexp_replace(
    regexp_replace(
      lower(p_text), '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +|(?<=[0-9])(st|nd|rd|th)\M|,? at$', '', 'g'
    ),
    '^(20[0-9]{2})([0-9]{2})([0-9]{2})$', '\1-\2-\3'
  );
  v_parts  text[] := regexp_match(
    v_text, '^([0-9]{1,4}|[a-z]{3,9})[-./ 年]+([0-9]{1,2}|[a-z]{3,9})[-./, 月]+([0-9]{1,4})[.日]?$'
  );
  v_format text := case when v_parts[1] ~ '^[0-9]{4}$' then 'ymd' else p_format end;
begin
  for v_index in 1..2 loop
    if v_parts[v_index] ~ '^[a-z]' then
      v_parts[v_index] := (
        select min(n)::text from generate_subscripts(c_months, 1) n where starts_with(c_months[n], v_parts[v_index])
      );
      -- A month name overrides p_format, which gives the order of numeric dates.
      v_format := case
        when v_index = 1 then 'mdy' when length(v_parts[3]) = 4 or v_format = 'mdy' then 'dmy' else v_format
      end;
    end if;
  end loop;
  if num_nulls(v_parts[1], v_parts[2]) > 0 then
    perform booking_core.raise_field_error(
      p_field, 'must be a date like 2027-04-03, or a date and a time like 2027-04-03 10:00'
    );
  end if;

  v_format := coalesce(v_format, case
    when length(v_parts[3]) < 4 then null
    when v_parts[1]::integer > 12 or v_parts[1]::integer = v_parts[2]::integer then 'dmy'
    when v_parts[2]::integer > 12 then 'mdy'
  end);
  if v_format is null then
    perform booking_core.raise_field_error(
      p_field, 'can be read as more than one date. Give the date format: --date-format dmy, mdy or ymd'
    );
  end if;

  return to_char(booking_core.parse_date(to_jsonb(format(
    '%s-%s-%s', regexp_replace(v_parts[strpos(v_format, 'y')], '^(..)$', '20\1'),
    to_char(v_parts[strpos(v_format, 'm')]::integer, 'FM00'), to_char(v_parts[strpos(v_format, 'd')]::integer, 'FM00')
  )), p_field), 'YYYY-MM-DD');
end
$$;
