-- Merges the worker's p_events, a list of {starts_at, ends_at, id}. An event is omitted if its id is that of a hold on
-- p_resource, or of a seat in a class on p_resource, because the claim of that hold or class already covers it.
create or replace function booking_core.parse_busy_times(p_tenant text, p_resource text, p_events jsonb)
returns tstzmultirange
language plpgsql stable
as $$
declare
  v_event_ids uuid[] := array(
    select distinct e.id from jsonb_to_recordset(p_events) e (id uuid) where e.id is not null
  );
  v_hold_ids  uuid[];
begin
  select coalesce(array_agg(h.id), '{}') into v_hold_ids
  from booking_data.holds h
  left join booking_data.classes c
    on c.tenant = h.tenant and c.starts_at = h.starts_at and c.seat_resource = h.resources[1]
  where h.tenant = p_tenant and h.id = any (v_event_ids) and p_resource = any (coalesce(c.resources, h.resources));

  return (
    select coalesce(range_agg(tstzrange(e.starts_at, e.ends_at)), '{}')
    from jsonb_to_recordset(p_events) e (starts_at timestamptz, ends_at timestamptz, id uuid)
    where e.id is null or e.id not in (select unnest(v_hold_ids))
  );
end
$$;
