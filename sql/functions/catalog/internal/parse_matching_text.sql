create or replace function booking_core.parse_matching_text(
  p_value jsonb, p_field text, p_pattern text, p_format_description text
)
returns text
language plpgsql stable
as $$
declare
  v_text text := booking_core.parse_text(p_value, p_field);
begin
  if length(v_text) > 2000 or v_text !~ p_pattern then
    perform booking_core.raise_field_error(p_field, 'must be ' || p_format_description);
  end if;

  return v_text;
end
$$;
