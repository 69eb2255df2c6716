create or replace function booking_core.parse_boolean(p_value jsonb, p_field text)
returns boolean
language plpgsql stable
as $$
begin
  if jsonb_typeof(p_value) not in ('boolean', 'null') then
    perform booking_core.raise_field_error(p_field, 'must be true or false');
  end if;

  return nullif(p_value, 'null')::boolean;
end
$$;
