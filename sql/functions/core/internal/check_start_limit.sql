-- Validates a start that no horizon limits. A value more than 5 years ahead is probably a mistyped year.
create or replace function booking_core.check_start_limit(p_value timestamptz, p_field text)
returns timestamptz
language plpgsql
as $$
begin
  if booking_core.check_instant(p_value, p_field) > booking_core.get_current_time() + interval '5 years' then
    perform booking_core.raise_field_error(p_field, 'must be at most 5 years ahead');
  end if;

  return p_value;
end
$$;
