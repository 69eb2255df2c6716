-- Replaces the stored definition p_file with the parsed definition p_venue, and writes only the rows that depend on
-- p_diff, which is their diff_venues. The caller has locked the tenant and stored its own row. The conflicts are those
-- on the affected resources, or on all resources with p_list_all_conflicts.
create or replace function booking_core.store_venue(
  p_caller booking_core.caller, p_file booking_data.venue_files, p_venue jsonb, p_diff jsonb,
  p_list_all_conflicts boolean default false
)
returns booking.venue_edit
language plpgsql
as $$
declare
  v_tenant          text := p_caller.tenant;
  v_old_venue       jsonb := p_file.definition;
  v_edit            booking.venue_edit;
  v_scope           booking_core.venue_scope;
  v_removed_codes   text[] := booking_core.get_removed_codes(p_diff -> 'resources');
  v_is_new_currency boolean := v_old_venue #> '{tenant,currency}' <> p_venue #> '{tenant,currency}';
  -- The same amount has a different value in minor units in another currency.
  v_entries         jsonb := case
    when v_is_new_currency
      then (select jsonb_object_agg(s.key, s.value || coalesce(p_diff -> s.key, '{}')) from jsonb_each(p_venue) s)
    else p_diff
  end;
begin
  if p_venue -> 'stripe_accounts' <> '{}'
    and coalesce((p_caller.settings).return_url, (p_caller.settings).public_url) is null then
    perform booking_core.raise_venue_errors(array[
      booking_core.build_venue_error('tenant.return_url', 'is required for Stripe, unless SLOTKEEPER_PUBLIC_URL is set')
    ]);
  end if;

  v_edit.changes := array(
    select row(c.*)::booking.venue_change from booking_core.list_venue_changes(v_old_venue, p_diff) c order by c.key
  );
  v_edit.version := coalesce(p_file.revision, 0) + sign(cardinality(v_edit.changes));
  if p_diff <> '{}' then
    insert into booking_data.venue_files (tenant, definition, revision) values (v_tenant, p_venue, v_edit.version)
    on conflict (tenant) do update set definition = excluded.definition, revision = excluded.revision;
  end if;

  if cardinality(v_edit.changes) > 0 then
    v_scope := booking_core.build_venue_scope(v_old_venue, p_venue, v_entries);
    if v_is_new_currency then
      v_scope.services := v_scope.services || array(select jsonb_object_keys(p_venue -> 'services'));
      v_scope.resources := array(
        select distinct unnest(v_scope.resources || booking_core.list_resource_codes(v_tenant))
      );
    end if;
    if v_removed_codes <> '{}' then
      -- Lock calendars before resources, in the same order as run_sync_calendar.
      perform from booking_data.external_calendars c
      where c.tenant = v_tenant and c.resource = any (v_removed_codes) order by c.id for update;
    end if;
    perform booking_core.lock_venue_scope(v_tenant, v_scope);
    if v_is_new_currency then
      perform booking_core.check_currency_change(v_tenant);
    end if;
    perform booking_core.store_venue_entries(p_caller, p_venue, v_entries, v_scope, v_edit.version);
    if v_removed_codes <> '{}' then
      perform booking_core.detach_resources(p_caller, v_removed_codes);
    end if;
    -- generate_slots has already notified a change that is limited to the opening times of resources.
    if exists (select from unnest(v_edit.changes) c where c.key !~ '^resources\..*\.(hours|exceptions|closures)$') then
      perform booking_core.notify_tenant_change(v_tenant);
    end if;
    perform booking_core.log_venue_edit(p_caller, v_edit);
  end if;

  v_edit.conflicts := array(
    select row(c.*)::booking.venue_conflict
    from booking_core.list_conflicting_bookings(
      v_tenant,
      case when p_list_all_conflicts then booking_core.list_resource_codes(v_tenant) else v_scope.resources end,
      v_old_venue
    ) c
  );

  if cardinality(v_edit.changes) > 0 and v_old_venue is not null then
    if p_diff ?| '{quotas,services}' then
      perform booking_core.assign_quota_keys(p_caller, v_old_venue);
    end if;
    if exists (select from unnest(v_edit.conflicts) c where c.kind = 'hold' and c.resource = any (v_scope.resources))
    then
      perform booking_core.stop_closed_sales(p_caller, v_scope.resources);
    elsif v_scope.resources <> '{}' then
      perform booking_core.update_class_sales(p_caller, v_scope.resources, booking_core.get_current_time(), 'infinity');
    end if;
    if (p_caller.settings).has_waitlist and v_scope.waitlist_resources <> '{}' then
      perform booking_core.serve_waitlist(
        p_caller, v_scope.waitlist_resources, booking_core.get_current_time(), 'infinity'
      );
    end if;
  end if;

  return v_edit;
end
$$;
