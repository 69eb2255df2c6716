-- Parses a local date with an optional time. A date without a time gets p_default_time.
create or replace function booking_core.parse_local_time(p_value jsonb, p_field text, p_default_time time)
returns timestamp
language plpgsql stable
as $$
declare
  v_parts text[] := regexp_match(booking_core.parse_text(p_value, p_field), '^([0-9-]{10})(?:[T ]([0-9:]{4,8}))?$');
begin
  if v_parts is null then
    perform booking_core.raise_field_error(
      p_field, 'must be a local date or time with no offset, like 2027-04-03 or "2027-04-03 13:00"'
    );
  end if;

  return booking_core.parse_date(to_jsonb(v_parts[1]), p_field)
    + coalesce(booking_core.parse_time(to_jsonb(v_parts[2]), p_field), p_default_time);
end
$$;
