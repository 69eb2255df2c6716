-- Parses UTF-8 JSON, and treats empty input as {}. p_input_name names the input in the malformed_request error.
create or replace function booking_core.parse_json_bytes(p_bytes bytea, p_input_name text)
returns jsonb
language plpgsql stable
as $$
declare
  v_error_detail text;
begin
  return coalesce(nullif(convert_from(p_bytes, 'UTF8'), ''), '{}')::jsonb;
exception when data_exception or program_limit_exceeded then
  get stacked diagnostics v_error_detail = pg_exception_detail;
  perform booking_core.raise_error(
    'malformed_request',
    rtrim(format('The %s cannot be parsed as JSON: %s. %s', p_input_name, sqlerrm, left(v_error_detail, 200)))
  );
  return null;
end
$$;
