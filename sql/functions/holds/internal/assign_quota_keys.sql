-- Sets quota_key on upcoming holds and bookings whose service had no quota in p_old_venue. The key is the one that
-- build_hold_request derives: from the customer id or, for an anonymous visitor, from the email address.
create or replace function booking_core.assign_quota_keys(p_caller booking_core.caller, p_old_venue jsonb)
returns void
language plpgsql
as $$
declare
  v_since     timestamptz := booking_core.get_current_time() - interval '8 days';
  v_services  text[] := array(
    select s.code from booking_data.services s
    where s.tenant = p_caller.tenant and s.has_quotas and not exists (
      select from jsonb_each(p_old_venue -> 'quotas') q where coalesce(q.value -> 'services' ? s.code, true)
    )
  );
  v_hold      booking_data.holds;
  v_quota_key bytea;
begin
  if v_services = '{}' then
    return;
  end if;

  for v_hold in
    select h.*
    from booking_data.resources r, booking_core.list_overlapping_claims(r, v_since, 'infinity') c,
         booking_core.load_hold(p_caller.tenant, c.owner_id) h
    where r.tenant = p_caller.tenant and r.code = h.resources[1] and h.service = any (v_services)
      and h.quota_key is null
  loop
    v_quota_key := booking_core.hash_lock_key(p_caller, 'quota', coalesce(
      case
        when v_hold.visitor is null
          or v_hold.visitor = booking_core.hash_lock_key(p_caller, 'visitor', v_hold.customer_id::text)
          then v_hold.customer_id::text
      end,
      (v_hold.contact).email
    ));
    update booking_data.holds h set quota_key = v_quota_key where h.tenant = v_hold.tenant and h.id = v_hold.id;
  end loop;
end
$$;
