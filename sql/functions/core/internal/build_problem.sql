-- Returns the RFC 9457 problem details for the error code p_code, with the members of p_extensions added.
create or replace function booking_core.build_problem(
  p_code text, p_detail text default null, p_extensions jsonb default '{}'
)
returns jsonb
language plpgsql stable
as $$
declare
  v_entry jsonb := booking_core.get_error_catalog() -> p_code;
begin
  if v_entry is null then
    raise exception '% is not in the error catalogue', p_code;
  end if;

  return p_extensions || jsonb_build_object(
    'type', 'urn:slotkeeper:' || p_code,
    'code', p_code,
    'status', v_entry -> 0,
    'title', v_entry -> 1,
    'detail', coalesce(p_detail, v_entry ->> 1)
  );
end
$$;
