-- Raises the catalogue error p_code. The SQLSTATE is PT followed by the HTTP status, and DETAIL is the problem details
-- as JSON. The message has no line break, because PostgREST copies it into the HTTP status line.
create or replace function booking_core.raise_error(
  p_code text, p_detail text default null, p_extensions jsonb default '{}'
)
returns void
language plpgsql stable
as $$
declare
  v_problem jsonb := booking_core.build_problem(p_code, p_detail, p_extensions);
begin
  raise exception using
    errcode = 'PT' || (v_problem ->> 'status'),
    message = p_code || ': ' || translate(v_problem ->> 'detail', e'\r\n', '  '),
    detail = v_problem::text;
end
$$;
