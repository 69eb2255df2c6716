-- Returns plain text of at most p_max_length characters, trimmed and with LF line endings, or null if it is blank.
create or replace function booking_core.parse_multiline_text(p_value jsonb, p_field text, p_max_length integer)
returns text
language plpgsql stable
as $$
declare
  v_text text := btrim(replace(booking_core.parse_text(p_value, p_field), e'\r\n', e'\n'), e' \t\n');
begin
  if length(v_text) > p_max_length then
    perform booking_core.raise_field_error(p_field, format('must be at most %s characters', p_max_length));
  elsif v_text ~ '[\x01-\x08\x0b-\x1f\x7f]' then
    perform booking_core.raise_field_error(p_field, 'must have no control characters other than tabs and line breaks');
  end if;

  return nullif(v_text, '');
end
$$;
