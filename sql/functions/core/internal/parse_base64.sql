-- Decodes padded base64 to at most p_max_bytes bytes. Line breaks are ignored, because encode() inserts them.
create or replace function booking_core.parse_base64(p_value text, p_field text, p_max_bytes integer)
returns bytea
language plpgsql stable
as $$
declare
  v_text text := translate(p_value, e'\r\n', '');
begin
  if coalesce(v_text, '') = '' then
    perform booking_core.raise_field_error(p_field, 'is required');
  elsif length(rtrim(v_text, '='))::bigint * 3 / 4 > p_max_bytes then
    perform booking_core.raise_field_error(p_field, format('must be at most %s bytes when decoded', p_max_bytes));
  elsif length(v_text) % 4 <> 0 or v_text !~ '^[A-Za-z0-9+/]+={0,2}$' then
    perform booking_core.raise_field_error(p_field, 'must be the content of a file in padded base64, not a URL');
  end if;

  return decode(v_text, 'base64');
end
$$;
