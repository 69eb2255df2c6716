-- If p_hold is a waitlist offer that the venue is cancelling, returns its entry to waiting at its original position.
create or replace function booking_core.withdraw_waitlist_offer(p_caller booking_core.caller, p_hold booking_data.holds)
returns void
language plpgsql
as $$
declare
  v_entry_id uuid;
begin
  update booking_data.waitlist_entries w set status = 'waiting', hold_id = null
  where w.tenant = p_hold.tenant and w.hold_id = p_hold.id
  returning w.id into v_entry_id;

  if found then
    perform booking_core.log_event(
      p_caller, 'waitlist.offer_withdrawn', v_entry_id, jsonb_build_object('hold_id', p_hold.id)
    );
    perform booking_core.enqueue_job(p_hold.tenant, 'serve_waitlist', booking_core.get_tenant_subject_id());
  end if;
end
$$;
