create or replace function booking_core.extract_uuids(p_response text)
returns uuid[]
language plpgsql immutable
as $$
begin
  return array(
    select distinct m[1]::uuid from regexp_matches(p_response, '"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"', 'g') m
  );
end
$$;
