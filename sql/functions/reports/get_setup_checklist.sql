create or replace function booking.get_setup_checklist(tenant text, token text)
returns booking.setup_checklist
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller    booking_core.caller := booking_core.authorize_operation(tenant, token, 'get_setup_checklist');
  v_account   booking_data.stripe_accounts := booking_core.find_current_stripe_account(v_caller.tenant);
  v_checklist booking.setup_checklist;
begin
  v_checklist.has_location := exists (
    select from booking_data.locations l where l.tenant = v_caller.tenant and not l.retired
  );
  v_checklist.has_resource := exists (
    select from booking_data.opening_hours o
    join booking_data.resources r on r.tenant = o.tenant and r.code = o.resource
    where o.tenant = v_caller.tenant and not r.retired
  );
  v_checklist.has_service := exists (
    select from booking_data.services s where s.tenant = v_caller.tenant and not s.retired
  );
  v_checklist.has_payments := v_account.code is not null and coalesce(v_account.connect_status, 'active') = 'active';
  -- The first owner can have both an API key and an email address to sign in with, and neither counts as staff.
  select count(*) filter (where k.role not in ('owner', 'backend')) > 0 or count(distinct k.email) > 1
  into v_checklist.has_staff
  from booking_data.api_keys k
  where k.tenant = v_caller.tenant and k.revoked_at is null;
  v_checklist.has_booking := exists (select from booking_data.bookings b where b.tenant = v_caller.tenant);
  v_checklist.is_new := not v_checklist.has_booking
    and not (v_checklist.has_resource and v_checklist.has_service and v_checklist.has_payments);

  return v_checklist;
end
$$;

comment on function booking.get_setup_checklist is 'GET /setup_checklist

Returns which steps from an empty venue to its first booking are done. The console shows them as a checklist.';
