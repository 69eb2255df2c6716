-- Raises forbidden if p_entries, a result of expand_venue_patch, changes a part of p_venue that p_caller cannot edit.
create or replace function booking_core.check_patch_permissions(
  p_caller booking_core.caller, p_venue jsonb, p_entries jsonb
)
returns void
language plpgsql stable
as $$
begin
  perform booking_core.raise_venue_errors(array(
    select booking_core.build_venue_error('tenant.code', 'cannot be changed', 'forbidden')
    where p_entries ? 'tenant' and p_entries #> '{tenant,code}' is distinct from p_venue #> '{tenant,code}'
    union all
    -- Each entry of these sections has a secret.
    select booking_core.build_venue_error(
      s || '.' || left(e.key, 80), 'can be added or removed only by the operator, with `slotkeeper setup`', 'forbidden'
    )
    from unnest('{slack,google_calendars}'::text[]) s,
      jsonb_each(case when jsonb_typeof(p_entries -> s) = 'object' then p_entries -> s end) e
    where (e.value = 'null') = (p_venue #> array[s, e.key] is not null)
  ));

  if p_caller.role = 'manager' then
    perform booking_core.raise_venue_errors(array(
      select booking_core.build_venue_error(
        concat_ws('.', e.section, left(e.code, 80), left(k.key, 80)),
        'is not editable by a manager, who edits only the hours, exceptions and closures of their own locations',
        'forbidden'
      )
      from (
        select s.key as section, n.key as code,
               case when n.key is null then s.value else nullif(n.value, 'null') end as after,
               p_venue #> array_remove(array[s.key, n.key], null) as before
        from jsonb_each(p_entries) s
        left join jsonb_each(case when s.key <> 'tenant' and jsonb_typeof(s.value) = 'object' then s.value end) n
          on true
        where s.value <> '{}'
      ) e
      left join jsonb_object_keys(
        case when jsonb_typeof(e.after) = 'object' then e.before || e.after end
      ) k (key) on true
      where case when k.key is null then e.before is distinct from e.after
        else e.before -> k.key is distinct from e.after -> k.key and not (
          booking_core.is_manager_key(e.section, k.key)
          and booking_core.can_access_location(p_caller, coalesce(e.before ->> 'location', e.code))
        )
      end
    ));
  end if;
end
$$;
