create or replace function booking_core.set_hold_expiry(
  p_caller booking_core.caller, p_hold booking_data.holds, p_expires_at timestamptz, p_extended_from timestamptz
)
returns booking_data.holds
language plpgsql
as $$
declare
  v_hold booking_data.holds;
begin
  update booking_data.holds h set expires_at = p_expires_at, extended_from = p_extended_from
  where h.tenant = p_hold.tenant and h.id = p_hold.id
  returning * into strict v_hold;

  update booking_data.claims c set expires_at = p_expires_at where c.tenant = p_hold.tenant and c.owner_id = p_hold.id;
  perform booking_core.log_event(
    p_caller, 'hold.expiry_changed', p_hold.id, jsonb_build_object('expires_at', p_expires_at)
  );

  -- Cached availability and the expire_holds job both assume the previous, later expiry.
  if p_expires_at < p_hold.expires_at then
    perform booking_core.notify_resource_change(r, 'changed')
    from booking_data.resources r where r.tenant = p_hold.tenant and r.code = any (p_hold.resources);
    perform booking_core.enqueue_job(p_hold.tenant, 'expire_holds', booking_core.get_tenant_subject_id(), p_expires_at);
  end if;

  return v_hold;
end
$$;
