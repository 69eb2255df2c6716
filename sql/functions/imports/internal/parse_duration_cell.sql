-- A length in minutes, from 90, 90.0, 90 min, 1h 30m or 1:30.
create or replace function booking_core.parse_duration_cell(p_text text, p_field text)
returns integer
language plpgsql stable
as $$
declare
  v_parts text[] := coalesce(
    regexp_match(p_text, '^([0-9]{1,2}):([0-5][0-9])(?::00)?$'),
    regexp_match(
      p_text, '^(?:([0-9]{1,2}) *(?:h|hrs?|hours?) *)?(?:([0-9]{1,6})(?:[.,]00?)? *(?:m|mins?|minutes?|分)?)?$', 'i'
    )
  );
begin
  if v_parts is null then
    perform booking_core.raise_field_error(
      p_field, 'must be a whole number of minutes, or a length like 1:30 or 1h 30m'
    );
  end if;

  return coalesce(v_parts[1]::integer, 0) * 60 + coalesce(v_parts[2]::integer, 0);
end
$$;
