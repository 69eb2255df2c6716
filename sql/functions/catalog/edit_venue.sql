create or replace function booking.edit_venue(
  tenant text, token text, version integer, patch jsonb, dry_run boolean default false,
  idempotency_key text default null
)
returns booking.venue_edit
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'edit_venue');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('edit_venue', version, patch, dry_run)
  );
  v_edit    booking.venue_edit;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.venue_edit, v_request.response::json);
  elsif version is null then
    perform booking_core.raise_field_error('version', 'is required');
  end if;

  begin
    v_edit := booking_core.patch_venue(v_caller, patch, version);
    if dry_run then
      raise sqlstate 'SK001';
    end if;
  exception when sqlstate 'SK001' then
    v_edit.version := version;
  end;

  return booking_core.store_idempotent_response(v_request, v_edit);
end
$$;

comment on function booking.edit_venue is 'POST /venue

Edits the venue''s definition. An owner can change everything except the operator''s keys. A manager can change only the
hours, exceptions and closures of their own locations and of those locations'' resources. Every validation error is
listed in the problem''s `errors`. Unpaid holds in closed time are cancelled, and conflicting bookings are kept.

version: The version that `get_venue` returned. If the venue has changed since, the call raises `version_conflict`.
patch: A JSON Merge Patch (RFC 7396) of the definition: objects are merged, null removes a key, and a list is replaced.
dry_run: If true, returns the changes and conflicts, and writes nothing.';
