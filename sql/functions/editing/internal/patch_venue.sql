-- Applies the JSON Merge Patch p_patch to the tenant's definition, as p_caller. A null p_version skips the version
-- check. It rejects the operator's keys, and limits a manager; a caller that acts for another role limits the patch.
create or replace function booking_core.patch_venue(
  p_caller booking_core.caller, p_patch jsonb, p_version integer default null
)
returns booking.venue_edit
language plpgsql set timezone = 'UTC' set plan_cache_mode = force_generic_plan
as $$
declare
  v_caller  booking_core.caller := p_caller;
  v_file    booking_data.venue_files;
  v_entries jsonb;
  v_venue   jsonb;
  v_diff    jsonb;
  v_edit    booking.venue_edit;
begin
  perform booking_core.check_venue_input(p_patch, 'patch');
  perform booking_core.lock_tenant(v_caller.tenant);
  v_file := booking_core.load_venue_file(v_caller.tenant);
  perform booking_core.check_version(p_version, v_file.revision);

  v_entries := booking_core.expand_venue_patch(v_file.definition, p_patch);
  perform booking_core.check_patch_permissions(v_caller, v_file.definition, v_entries);
  v_venue := booking_core.parse_venue(v_entries, v_file.definition);
  perform booking_core.check_venue_size(v_venue, 'venue', v_file.definition);
  v_diff := booking_core.diff_venues(v_file.definition, v_venue, v_entries);
  if v_caller.role = 'manager' then
    perform booking_core.check_manager_capacities(v_file.definition, v_diff);
  end if;

  if v_diff ? 'tenant' then
    perform booking_core.store_tenant(v_venue -> 'tenant', null);
  end if;
  -- This change, or one that committed during the lock wait, may have altered the settings.
  v_caller.settings := (booking_core.enter_tenant(v_caller.tenant)).settings;
  v_edit := booking_core.store_venue(v_caller, v_file, v_venue, v_diff);
  perform booking_core.record_venue_edits(v_caller, v_edit);

  return v_edit;
end
$$;
