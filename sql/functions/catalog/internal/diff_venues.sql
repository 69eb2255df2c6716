-- Returns the entries of p_new_venue that differ from those of p_old_venue, by section, with null for a removed entry.
-- A section without differences is omitted. The section tenant is a single entry. If p_candidates is given, only
-- the entries that it has, by section, are compared.
create or replace function booking_core.diff_venues(
  p_old_venue jsonb, p_new_venue jsonb, p_candidates jsonb default null
)
returns jsonb
language plpgsql immutable
as $$
begin
  return (
    select coalesce(jsonb_object_agg(d.section, d.entries), '{}')
    from (
      select 'tenant', p_new_venue -> 'tenant'
      where p_new_venue -> 'tenant' is distinct from p_old_venue -> 'tenant'
      union all
      select s.section, (
        select jsonb_object_agg(c.code, p_new_venue #> array[s.section, c.code])
        from (
          select jsonb_object_keys(coalesce(p_candidates, p_new_venue) -> s.section)
          union all
          select jsonb_object_keys(p_old_venue -> s.section) where p_candidates is null
        ) c (code)
        where p_new_venue #> array[s.section, c.code] is distinct from p_old_venue #> array[s.section, c.code]
      )
      from jsonb_object_keys(coalesce(p_candidates, p_new_venue)) s (section)
      where s.section <> 'tenant'
      offset 0
    ) d (section, entries)
    where d.entries is not null
  );
end
$$;
