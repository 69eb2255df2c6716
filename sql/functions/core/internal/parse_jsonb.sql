create or replace function booking_core.parse_jsonb(p_value jsonb, p_field text)
returns jsonb
language plpgsql stable
as $$
begin
  if jsonb_typeof(p_value) not in ('object', 'null') then
    perform booking_core.raise_field_error(p_field, 'must be an object of named values');
  elsif p_value @? 'strict $.**{33}' then
    -- A client that reads the value may use a recursive parser.
    perform booking_core.raise_field_error(p_field, 'must be nested at most 32 deep');
  elsif exists (
    -- Converting to text expands exponents: the 8 bytes of 1e131071 become 131,072 digits.
    select from jsonb_path_query(p_value, 'strict $.** ? (@.type() == "number")') n
    where abs(n::numeric) >= 1e100 or scale(n::numeric) > 100
  ) then
    perform booking_core.raise_field_error(
      p_field, 'must have no number of over 100 digits, before or after the point'
    );
  end if;

  return nullif(p_value, 'null');
end
$$;
