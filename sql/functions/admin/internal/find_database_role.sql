-- Returns the role whose exact, unquoted name is p_role_name, or raises an error.
create or replace function booking_core.find_database_role(p_role_name text)
returns regrole
language plpgsql stable
as $$
declare
  v_role regrole := (select r.oid from pg_roles r where r.rolname::text = p_role_name);
begin
  if v_role is null then
    raise undefined_object using message = format('role_name %L is not a database role', p_role_name);
  end if;
  return v_role;
end
$$;
