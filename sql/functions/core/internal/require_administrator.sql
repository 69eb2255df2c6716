-- Raises an error unless the current role is a superuser or inherits slotkeeper_owner. The calling function must be
-- `security invoker`. restrict_administrator_functions finds administrator-only functions by this call.
create or replace function booking_core.require_administrator()
returns void
language plpgsql stable
as $$
begin
  if not pg_has_role('slotkeeper_owner', 'usage') then
    raise insufficient_privilege using
      message = format('role %I is not a Slotkeeper administrator', current_user),
      hint = 'Call this function as slotkeeper_owner or as a superuser.';
  end if;
end
$$;
