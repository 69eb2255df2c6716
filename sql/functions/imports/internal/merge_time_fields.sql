-- Merges start_date into starts_at and end_date into ends_at. An end with no date is the first such time after the
-- start.
create or replace function booking_core.merge_time_fields(p_fields jsonb)
returns jsonb
language plpgsql stable
as $$
declare
  v_start text := coalesce(p_fields ->> 'starts_at', p_fields ->> 'start_date');
  v_end   text := coalesce(p_fields ->> 'ends_at', p_fields ->> 'end_date');
begin
  if v_start ~ '^..:' and p_fields ->> 'start_date' ~ '^[0-9]{4}' then
    v_start := left(p_fields ->> 'start_date', 10) || ' ' || v_start;
  end if;

  if v_end ~ '^..:' and p_fields ->> 'end_date' ~ '^[0-9]{4}' then
    v_end := left(p_fields ->> 'end_date', 10) || ' ' || v_end;
  elsif v_end ~ '^..:' and length(v_start) >= 19 then
    v_end := to_char(
      left(v_start, 10)::date + (left(v_end, 8)::time < substr(v_start, 12, 8)::time)::integer, 'YYYY-MM-DD '
    )
      || v_end || case when length(v_end) = 8 then substr(v_start, 20) else '' end;
  end if;

  return p_fields - '{start_date,end_date}'::text[]
    || jsonb_strip_nulls(jsonb_build_object('starts_at', v_start, 'ends_at', v_end));
end
$$;
