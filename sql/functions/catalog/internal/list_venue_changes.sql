-- Lists the entries that p_diff, a result of diff_venues, adds to or removes from p_old_venue, and the keys that
-- change.
create or replace function booking_core.list_venue_changes(p_old_venue jsonb, p_diff jsonb)
returns table (action text, key text, before jsonb, after jsonb)
language sql stable
as $$
  with entries (path, before, after) as (
    select 'tenant', p_old_venue -> 'tenant', p_diff -> 'tenant' where p_diff ? 'tenant'
    union all
    -- Skip stripe_accounts: an account that is removed from the file stays stored, because its refunds need it.
    select s.key || '.' || e.key, p_old_venue #> array[s.key, e.key], nullif(e.value, 'null')
    from jsonb_each(p_diff - 'tenant' - 'stripe_accounts') s, jsonb_each(s.value) e
  )
  select case when e.before is null then 'added' else 'removed' end, e.path, null::jsonb, null::jsonb
  from entries e
  where e.before is null or e.after is null
  union all
  select 'changed', e.path || '.' || k, e.before -> k, e.after -> k
  from entries e, jsonb_object_keys(e.before || e.after) k
  where e.before -> k is distinct from e.after -> k
$$;
