-- Locks, in order of code, the resources that a venue change needs: those that it affects, the others that their
-- unpaid holds use, because such a hold may be cancelled, and the candidates of waitlist entries that may get an offer.
create or replace function booking_core.lock_venue_scope(p_tenant text, p_scope booking_core.venue_scope)
returns void
language plpgsql
as $$
declare
  v_now   timestamptz := booking_core.get_current_time();
  v_codes text[];
begin
  if p_scope.waitlist_resources = '{}' then
    return;
  end if;

  select array(
    select unnest(p_scope.resources)
    union
    select unnest(h.resources)
    from booking_data.resources r, booking_core.list_overlapping_claims(r, v_now, 'infinity') c,
      booking_core.load_hold(p_tenant, c.owner_id) h
    where r.tenant = p_tenant and r.code = any (p_scope.rescheduled_resources)
      and c.expires_at > v_now and c.expires_at < 'infinity'
  ) into v_codes;
  if exists (
    select from booking_core.list_overlapping_waitlist_entries(p_tenant, p_scope.waitlist_resources, v_now, 'infinity')
  ) then
    v_codes := v_codes
      || booking_core.list_waitlist_lock_resources(p_tenant, p_scope.waitlist_resources, v_now, 'infinity');
  end if;

  -- A resource that the change adds has no row yet.
  select array(select r.code from booking_data.resources r where r.tenant = p_tenant and r.code = any (v_codes))
  into v_codes;
  perform booking_core.lock_resources(p_tenant, v_codes);
end
$$;
