-- The date orders (dmy, mdy) and decimal marks (point, comma) that the unambiguous cells of these rows use.
create or replace function booking_core.list_row_formats(p_import booking_core.import, p_batch jsonb)
returns setof text
language sql immutable
as $$
  select distinct f.format
  from unnest(p_import.read_order) i, jsonb_array_elements(p_batch) r,
  lateral (
    select case when p_import.types[i] in ('date', 'timestamp') then case
      when r -> 'cells' ->> (i - 1) ~ '^\D*(1[3-9]|2[0-9]|3[01])[-./](0?[1-9]|1[0-2])[-./][0-9]{4}' then 'dmy'
      when r -> 'cells' ->> (i - 1) ~ '^\D*(0?[1-9]|1[0-2])[-./](1[3-9]|2[0-9]|3[01])[-./][0-9]{4}' then 'mdy'
    end when p_import.types[i] in ('amount', 'payment') then case
      when r -> 'cells' ->> (i - 1) ~ '[0-9]\.[0-9]{1,2}\D*$|[0-9],[0-9]{3},' then 'point'
      when r -> 'cells' ->> (i - 1) ~ '[0-9],[0-9]{1,2}\D*$|[0-9]\.[0-9]{3}\.' then 'comma'
    end end
  ) f (format)
  where f.format is not null
$$;
