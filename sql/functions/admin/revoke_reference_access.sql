create or replace function booking_ops.revoke_reference_access(role_name text)
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_role regrole;
begin
  perform booking_core.require_administrator();
  v_role := booking_core.find_application_role(role_name);
  execute format('revoke references (tenant, id) on booking_data.bookings, booking_data.customers from %s', v_role);
  execute format('revoke usage on schema booking_data from %s', v_role);
end
$$;

comment on function booking_ops.revoke_reference_access is
'Revokes the privileges that `grant_reference_access` gave a database role. Its existing foreign keys remain in force.
Only `slotkeeper_owner` or a superuser can call it.

role_name: The name of an existing database role, without quotes.';
