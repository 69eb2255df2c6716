create or replace function booking_core.check_name(p_value text, p_field text)
returns text
language plpgsql stable
as $$
declare
  v_name text := btrim(p_value, e' \t\r\n');
begin
  if coalesce(v_name, '') = '' then
    perform booking_core.raise_field_error(p_field, 'is required');
  elsif length(v_name) > 200 then
    perform booking_core.raise_field_error(p_field, 'must be at most 200 characters');
  end if;

  return v_name;
end
$$;
