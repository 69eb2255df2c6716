-- Raises version_conflict if the versions differ. A null p_expected_version skips the check.
create or replace function booking_core.check_version(p_expected_version integer, p_current_version integer)
returns void
language plpgsql stable
as $$
begin
  if p_expected_version <> p_current_version then
    perform booking_core.raise_error('version_conflict', null, jsonb_build_object('version', p_current_version));
  end if;
end
$$;
