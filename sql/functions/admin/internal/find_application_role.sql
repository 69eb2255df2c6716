-- Like find_database_role, but rejects Slotkeeper's own roles, whose privileges on booking_data only a deploy sets.
create or replace function booking_core.find_application_role(p_role_name text)
returns regrole
language plpgsql stable
as $$
begin
  if p_role_name in ('slotkeeper_owner', 'slotkeeper_definer', 'slotkeeper_server') then
    raise invalid_parameter_value using
      message = format('role_name %L is one of Slotkeeper''s roles; use the role that owns your tables', p_role_name);
  end if;
  return booking_core.find_database_role(p_role_name);
end
$$;
