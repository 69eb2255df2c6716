create or replace function booking_core.check_choice(p_value text, p_field text, p_choices text[])
returns text
language plpgsql stable
as $$
begin
  if p_value is null or p_value <> all (p_choices) then
    perform booking_core.raise_field_error(p_field, 'must be one of ' || array_to_string(p_choices, ', '));
  end if;

  return p_value;
end
$$;
