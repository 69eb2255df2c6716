create or replace function booking_ops.grant_reference_access(role_name text)
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_role regrole;
begin
  perform booking_core.require_administrator();
  v_role := booking_core.find_application_role(role_name);
  execute format('grant usage on schema booking_data to %s', v_role);
  execute format('grant references (tenant, id) on booking_data.bookings, booking_data.customers to %s', v_role);
end
$$;

comment on function booking_ops.grant_reference_access is
'Lets a database role create foreign keys to `(tenant, id)` of `booking_data.bookings` and `booking_data.customers`. It
does not let the role read either table. Only `slotkeeper_owner` or a superuser can call it.

role_name: The name of the role that owns the referencing tables, without quotes.';
