-- Raises version_conflict if p_changes, which a file exported at p_file_version would make, alter an edit that the file
-- has never contained. p_file_version is 0 for a file that was not exported. With p_overwrite it raises no error.
-- It then records that the file contains the remaining edits, so that later revisions of the file can change them.
create or replace function booking_core.check_venue_edits(
  p_tenant text, p_changes booking.venue_change[], p_file_version integer, p_overwrite boolean
)
returns void
language plpgsql
as $$
declare
  v_keys  text[] := array(select c.key from unnest(p_changes) c);
  v_edits booking_data.venue_edits[];
begin
  select array(
    select e from booking_data.venue_edits e
    where e.tenant = p_tenant and e.version > p_file_version and p_file_version <> all (e.file_versions)
    order by e.version, e.key
  ) into v_edits;
  -- A key is either an entry (services.tennis) or one of its keys (services.tennis.price).
  v_edits := array(
    select e from unnest(v_edits) e
    where e.key in (select unnest(array[k, substring(k from '^(.*)\.')]) from unnest(v_keys) k)
      or substring(e.key from '^(.*)\.') = any (v_keys)
  );

  if cardinality(v_edits) > 0 and not p_overwrite then
    perform booking_core.raise_error(
      'version_conflict',
      format(
        'The file would undo edits made since it was exported or last applied: %s%s. To keep them, run '
        '`slotkeeper export-venue --tenant %s` and make your changes in its output, or copy them into the file. '
        'To discard them, pass --overwrite-edits (in SQL, overwrite_edits => true).',
        (
          select string_agg(
            format('%s (by %s at %s UTC)', e.key, e.actor_role, to_char(e.edited_at, 'YYYY-MM-DD HH24:MI')), ', '
          )
          from unnest(v_edits[:50]) e
        ),
        case when cardinality(v_edits) > 50 then format(', and %s more', cardinality(v_edits) - 50) end, p_tenant
      ),
      jsonb_build_object('edits', array(select e.key from unnest(v_edits) e))
    );
  end if;

  delete from booking_data.venue_edits e
  where e.tenant = p_tenant and (e.key = any (v_keys) or substring(e.key from '^(.*)\.') = any (v_keys));
  update booking_data.venue_edits e set file_versions = e.file_versions || p_file_version
  where e.tenant = p_tenant and e.version > p_file_version and p_file_version <> all (e.file_versions);
end
$$;
