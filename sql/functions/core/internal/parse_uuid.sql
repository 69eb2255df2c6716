create or replace function booking_core.parse_uuid(p_value jsonb, p_field text)
returns uuid
language plpgsql stable
as $$
declare
  v_text text := booking_core.parse_text(p_value, p_field);
begin
  if v_text !~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' then
    perform booking_core.raise_field_error(p_field, 'must be a UUID');
  end if;

  return v_text::uuid;
end
$$;
