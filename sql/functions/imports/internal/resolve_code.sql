-- The one code of p_type that p_text means, or null for a null p_text. p_field is the column that an error names.
create or replace function booking_core.resolve_code(
  p_import booking_core.import, p_type text, p_text text, p_field text
)
returns text
language plpgsql stable
as $$
declare
  v_codes text[];
begin
  if p_text is null then
    return null;
  end if;

  v_codes := booking_core.find_codes(p_import, p_type, p_text);
  if v_codes = '{}' then
    perform booking_core.raise_field_error(p_field, format(
      'is not the code or name of one of this tenant''s %ss. Pass --map "%s=CODE"', p_type, p_text
    ));
  elsif cardinality(v_codes) > 1 then
    perform booking_core.raise_field_error(p_field, format(
      'matches the %ss %s. Write the code, or pass --map "%s=CODE"', p_type, array_to_string(v_codes, ' and '), p_text
    ));
  end if;

  return v_codes[1];
end
$$;
