-- Records the keys that p_edit changed, for check_venue_edits.
create or replace function booking_core.record_venue_edits(p_caller booking_core.caller, p_edit booking.venue_edit)
returns void
language plpgsql
as $$
declare
  v_now timestamptz := booking_core.get_current_time();
begin
  insert into booking_data.venue_edits (tenant, key, version, actor_role, edited_at)
  select p_caller.tenant, c.key, p_edit.version, p_caller.role, v_now from unnest(p_edit.changes) c
  on conflict (tenant, key) do update
  set version = excluded.version, actor_role = excluded.actor_role, edited_at = excluded.edited_at,
      file_versions = '{}';
end
$$;
