-- The parse_* functions for JSON values reject types that a cast would coerce. Each returns null for a missing value or
-- a JSON null.
create or replace function booking_core.parse_text(p_value jsonb, p_field text)
returns text
language plpgsql stable
as $$
begin
  if jsonb_typeof(p_value) not in ('string', 'null') then
    perform booking_core.raise_field_error(p_field, 'must be a string');
  end if;

  return p_value #>> '{}';
end
$$;
