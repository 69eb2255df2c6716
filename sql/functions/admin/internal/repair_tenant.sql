-- Brings rows that an earlier version stored into line with the rules that check_tenant verifies.
create or replace function booking_core.repair_tenant(p_caller booking_core.caller)
returns void
language plpgsql
as $$
declare
  v_now timestamptz := booking_core.get_current_time();
begin
  perform booking_core.stop_closed_sales(p_caller, booking_core.list_resource_codes(p_caller.tenant));

  perform booking_core.open_alert(p_caller, a.kind, a.subject_id, a.detail, p_reopen => true)
  from booking_data.alerts a
  where a.tenant = p_caller.tenant and a.resolved_at is not null and booking_core.is_alert_unsettled(a, v_now);
end
$$;
