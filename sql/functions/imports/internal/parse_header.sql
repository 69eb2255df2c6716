-- Maps each header cell to an import column. An empty cell is labelled by its index, like #3. rank orders the labels of
-- one column: p_column_mappings first, then the column's own name, then its aliases.
create or replace function booking_core.parse_header(p_kind text, p_cells jsonb, p_column_mappings jsonb)
returns table (index integer, label text, is_ignored boolean, name text, type text, rank integer)
language sql immutable
as $$
  with labels as materialized (
    select h.index::integer, l.label, r.value as new_name,
      booking_core.normalize_label(coalesce(r.value, l.label)) as key
    from jsonb_array_elements_text(p_cells) with ordinality h (cell, index)
    cross join lateral (select coalesce(booking_core.trim_cell(h.cell), '#' || h.index)) l (label)
    left join lateral (
      select r.value from jsonb_each_text(p_column_mappings) r
      where booking_core.normalize_label(r.key) = booking_core.normalize_label(l.label) limit 1
    ) r on true
  ),
  known_columns as materialized (
    select c.name, c.type, k.key, k.rank::integer
    from booking_core.list_import_columns(p_kind) c,
      unnest(replace(c.name, '_', '') || c.aliases) with ordinality k (key, rank)
  )
  select l.index, l.label, l.new_name is not distinct from '',
    -- An Outlook event's Location is free text, which may name a room or nothing in the catalog.
    case when k.name = 'location' and l.new_name is null and 'alldayevent' in (select o.key from labels o)
      then 'location_name' else k.name end,
    k.type, case when l.new_name is null then k.rank else 0 end
  from labels l left join known_columns k on k.key = l.key
$$;
