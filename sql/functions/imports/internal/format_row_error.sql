-- An error in terms of the file: its line, the column as the header spells it, and the cell's text.
create or replace function booking_core.format_row_error(
  p_import booking_core.import, p_line integer, p_cells jsonb, p_problem jsonb
)
returns jsonb
language plpgsql stable
as $$
declare
  v_message text := case p_problem ->> 'code'
    when 'slot_full' then 'is taken, by a booking in Slotkeeper or on an earlier line.'
    when 'not_on_sale'
      then 'is closed, off the grid or has no class. Pass --override to bypass opening hours and the grid.'
  end;
  v_field   text := case when v_message is null then p_problem ->> 'field' else 'starts_at' end;
  v_index   integer := (
    select i from unnest(p_import.read_order) with ordinality o (i, rank)
    where p_import.columns[i] in (
      v_field, case v_field when 'starts_at' then 'start_date' when 'service' then 'subject' end
    )
    order by p_import.columns[i] <> v_field, booking_core.trim_cell(p_cells ->> (i - 1)) is null, o.rank limit 1
  );
begin
  return jsonb_build_object(
    'line', p_line,
    'column', coalesce(p_import.labels[v_index], v_field),
    'message', coalesce(v_message, substr(p_problem ->> 'detail', coalesce(length(v_field) + 2, 1)))
  ) || jsonb_strip_nulls(jsonb_build_object(
    'value', left(coalesce(booking_core.trim_cell(p_cells ->> (v_index - 1)), p_import.defaults ->> v_field), 60)
  ));
end
$$;
