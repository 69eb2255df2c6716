create or replace function booking_core.parse_text_array(p_value jsonb, p_field text)
returns text[]
language plpgsql stable
as $$
begin
  if coalesce(p_value, 'null') = 'null' then
    return null;
  elsif jsonb_typeof(p_value) <> 'array' or p_value @? 'strict $[*] ? (@.type() != "string")' then
    perform booking_core.raise_field_error(p_field, 'must be a list of strings');
  end if;

  return booking_core.check_list(array(select jsonb_array_elements_text(p_value)), p_field);
end
$$;
