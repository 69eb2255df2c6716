-- Logs venue.applied with the first 1,000 changes. It omits the operator's keys, and values of over 2,000 bytes.
create or replace function booking_core.log_venue_edit(p_caller booking_core.caller, p_edit booking.venue_edit)
returns void
language plpgsql
as $$
begin
  perform booking_core.log_event(
    p_caller, 'venue.applied', booking_core.get_tenant_subject_id(),
    jsonb_build_object('version', p_edit.version, 'changes', array(
      select to_jsonb(c) - case when octet_length(c::text) > 2000 then '{before,after}' else '{}'::text[] end
      from unnest(p_edit.changes) c
      where not booking_core.is_operator_key(split_part(c.key, '.', 1), split_part(c.key, '.', 3))
      limit 1000
    ))
  );
end
$$;
