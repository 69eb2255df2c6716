create or replace function booking_ops.apply_venue(
  venue jsonb, public_url text default null, overwrite_edits boolean default null
)
returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set timezone = 'UTC'
as $$
declare
  v_has_version  boolean := jsonb_typeof(venue -> 'version') is not null;
  v_file_version integer := booking_core.check_integer_range(
    booking_core.parse_integer(nullif(venue -> 'version', 'null'), 'version'), 'version', 1, 1000000000
  );
  v_venue        jsonb := booking_core.parse_venue(
    case when v_has_version then venue - 'version' else coalesce(venue, '{}') end
  );
  v_is_new       boolean := booking_core.store_tenant(v_venue -> 'tenant', rtrim(public_url, '/'));
  v_caller       booking_core.caller := booking_core.enter_tenant(v_venue #>> '{tenant,code}');
  v_file         booking_data.venue_files := booking_core.load_venue_file(v_caller.tenant);
  v_diff         jsonb := booking_core.diff_venues(v_file.definition, v_venue);
  v_edit         booking.venue_edit;
  v_owner_key    text;
begin
  -- A version above the stored one is from another database, so the file contains none of this tenant's edits.
  perform booking_core.check_venue_edits(
    v_caller.tenant,
    array(
      select row(c.*)::booking.venue_change
      from booking_core.list_venue_changes(v_file.definition, v_diff) c
    ),
    case when v_file_version <= v_file.revision then v_file_version else 0 end, coalesce(overwrite_edits, false)
  );
  v_edit := booking_core.store_venue(v_caller, v_file, v_venue, v_diff, p_list_all_conflicts => true);
  -- Later edits must have a version above the file's.
  update booking_data.venue_files f set revision = v_file_version
  where f.tenant = v_caller.tenant and f.revision < v_file_version;

  if v_is_new then
    v_owner_key := (booking_ops.issue_key(v_caller.tenant, 'First owner', 'owner')).secret;
    perform booking_core.enqueue_job(v_caller.tenant, kind, booking_core.get_tenant_subject_id(), p_periodic => true)
    from unnest('{generate_slots,expire_holds,advance_runs,watch_money}'::text[]) kind;
    perform booking_core.enqueue_job(
      v_caller.tenant, 'prune', booking_core.get_tenant_subject_id(),
      booking_core.get_current_time() + interval '24 hours',
      p_periodic => true
    );
  end if;

  return jsonb_build_object(
    'tenant', v_caller.tenant,
    'owner_key', v_owner_key,
    'changes', v_edit.changes,
    'stranded', v_edit.conflicts,
    'slack', v_venue -> 'slack',
    'google_calendars', v_venue -> 'google_calendars',
    'stripe_accounts', v_venue -> 'stripe_accounts'
  );
end
$$;

comment on function booking_ops.apply_venue is 'Creates or updates a tenant from a venue file, and generates slots
up to each resource''s horizon. Returns the changes, the bookings that conflict with them (`stranded`), and the
Stripe accounts, Slack channels and Google calendars whose secrets the caller must store. For a new tenant it also
returns the first owner key. For a dry run, roll back the transaction. It raises `version_conflict` if the file would
undo an edit that was made with `edit_venue` since the file was exported or last applied.

venue: The content of the venue file, as JSON.
public_url: The base URL at which customers reach the server. Null keeps the stored URL.
overwrite_edits: If true, applies the file even if that undoes edits.';
