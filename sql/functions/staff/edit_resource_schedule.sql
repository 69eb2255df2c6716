create or replace function booking.edit_resource_schedule(
  tenant text, token text, code text, version integer, patch jsonb, dry_run boolean default false,
  idempotency_key text default null
)
returns booking.venue_edit
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.authorize_operation(tenant, token, 'edit_resource_schedule');
  v_request  booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('edit_resource_schedule', code, version, patch, dry_run)
  );
  v_resource booking_data.resources;
  v_edit     booking.venue_edit;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.venue_edit, v_request.response::json);
  elsif version is null then
    perform booking_core.raise_field_error('version', 'is required');
  end if;

  v_resource := booking_core.find_managed_resource(v_caller, code);
  perform booking_core.check_object(coalesce(patch, 'null'), 'patch', '{hours,exceptions,closures}');
  if v_caller.role = 'provider' and not jsonb_path_query_array(
    (booking_core.read_resource_schedule(v_resource)).schedule, '$.*[*].capacity'
  ) @> jsonb_path_query_array(patch, '$.*[*].capacity ? (@ != null)') then
    perform booking_core.raise_error('forbidden', 'A provider cannot set a capacity that the schedule does not have.');
  end if;

  begin
    v_edit := booking_core.patch_venue(
      v_caller, jsonb_build_object('resources', jsonb_build_object(code, patch)), version
    );
    if dry_run then
      raise sqlstate 'SK001';
    end if;
  exception when sqlstate 'SK001' then
    v_edit.version := version;
  end;

  v_edit.conflicts := array(select c from unnest(v_edit.conflicts) c where c.resource = code);
  return booking_core.store_idempotent_response(v_request, v_edit);
end
$$;

comment on function booking.edit_resource_schedule is 'POST /resources/{code}/schedule

Edits a resource''s hours and time off in the venue''s definition, as `edit_venue` does. Bookings that no longer fit are
kept, and listed in `conflicts`. A provider can use only their own resource.

code: The code of the resource.
version: The version that `get_resource_schedule` returned. If the venue has changed, the call raises `version_conflict`.
patch: An object with any of the lists `hours`, `exceptions` and `closures`. Each replaces the stored list.
dry_run: If true, returns the changes and conflicts, and writes nothing.';
